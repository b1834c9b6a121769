components:
  Collider: {center: [0, 0.4, 0], size: [1.5, 0.8, 1.5], scenery: true}
  Visual: {model: ../models/shrine.model.yaml}
