components:
  Collider: {shape: capsule, center: [0, 0.65, 0], radius: 1.1, height: 3.5, scenery: true}
  Visual: {model: ../models/well.model.yaml}
