components:
  Collider: {shape: capsule, center: [0, 0.8, 0], radius: 0.95, height: 3.5, scenery: true}
  Visual: {model: ../models/haystack.model.yaml}
