extends: purse.prefab.yaml
name: Pebbles
components:
  Pickup: {kind: pebbles, count: 3, message: +3 pebbles, sound: ../sounds/clatter.sound.yaml}
  Visual: {model: ../models/pebbles.model.yaml}
