extends: fighter.prefab.yaml
name: Companion
layer: Hero
components:
  Companion: {damage: 40, freeze_chance: 0.25, bolt_color: "#9cecff", bolt_sound: ../sounds/frost.sound.yaml}
  Fighter: {foes: Monster, sight: 7, reach: 5, speed: 3.6, wind_up_seconds: 0.5, recovery_seconds: 0.6}
  Vitals: {max: 700}
  Visual: {model: ../sprites/mage.sprite.yaml}
  Bar: {color: "#b682f0"}
