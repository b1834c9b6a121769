extends: fighter.prefab.yaml
layer: Monster
components:
  Monster: {lunge: 0.35, corpse_seconds: 0.5}
  Fighter: {foes: Hero}
  Vitals: {number_color: white, hit_sound: ../sounds/hit.sound.yaml, death_sound: ../sounds/pop.sound.yaml}
  Loot: {coin: coin.prefab.yaml}
  Bar: {color: "#f05454"}
