extends: purse.prefab.yaml
name: Treasure
components:
  Pickup: {kind: treasure, message: The golden crane!, sound: ../sounds/treasure.sound.yaml}
  Collider: {radius: 1.3}
  Visual: {model: ../models/crane.model.yaml}
