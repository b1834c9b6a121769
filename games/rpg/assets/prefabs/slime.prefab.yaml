extends: monster.prefab.yaml
name: Slime
components:
  Monster: {damage: 40}
  Fighter: {reach: 1, speed: 2.4, wind_up_seconds: 0.4, recovery_seconds: 0.5}
  Vitals: {max: 160}
  Loot: {amount: 3}
  Visual: {model: ../sprites/slime.sprite.yaml}
overrides:
  Badge: {position: {z: -1}}
