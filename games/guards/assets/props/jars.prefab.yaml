components:
  Collider: {center: [0, 0.7, 0], size: [2.6, 1.4, 1.4], scenery: true}
  Visual: {model: ../models/jars.model.yaml}
