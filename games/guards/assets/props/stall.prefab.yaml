components:
  Collider: {center: [0, 0.65, 0], size: [3, 1.3, 1.3], scenery: true}
  Visual: {model: ../models/stall.model.yaml}
