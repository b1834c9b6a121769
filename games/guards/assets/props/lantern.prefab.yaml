components:
  Collider: {shape: capsule, center: [0, 0.5, 0], radius: 0.16, height: 1.32, scenery: true}
  Visual: {model: ../models/lantern.model.yaml}
