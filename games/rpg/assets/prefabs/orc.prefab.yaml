extends: monster.prefab.yaml
name: Orc
components:
  Orc: {cry_below: 0.5, charge_speed: 4.2, cry_sound: ../sounds/cry.sound.yaml, cry_color: "#fff27a"}
  Fighter: {sight: 14, reach: 1.4, speed: 2.2, wind_up_seconds: 0.6, recovery_seconds: 0.7}
  Vitals: {max: 480}
  Loot: {amount: 8}
  Visual: {model: ../sprites/orc.sprite.yaml}
