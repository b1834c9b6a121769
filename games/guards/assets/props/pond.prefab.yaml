components:
  Collider: {center: [0, 0.3, 0], size: [5.2, 0.6, 5.2], scenery: true}
  Visual: {model: ../models/pond.model.yaml}
