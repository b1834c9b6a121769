components:
  Collider: {shape: capsule, center: [0, 1.1, 0], radius: 0.3, height: 2.8, scenery: true}
  Visual: {model: ../models/tree.model.yaml, color: "#f2a9c6"}
