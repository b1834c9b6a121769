components:
  Collider: {center: [0, 0.7, 0], size: [1.4, 1.4, 1.5], scenery: true}
  Visual: {model: ../models/kennel.model.yaml}
