components:
  Collider: {center: [0, 1.5, 0], size: [6.4, 3, 4.4], scenery: true}
  Visual: {model: ../models/house.model.yaml}
