parts:
  - {shape: capsule, center: [0, 1.2, 0], size: [0.5, 2.8, 0.5], color: &green "#4f9a62"}
  - {shape: capsule, center: [0.62, 1.6, 0], size: [0.32, 1.1, 0.32], color: *green}
  - {shape: capsule, center: [0.36, 1.2, 0], size: [0.32, 0.84, 0.32], rotation: [0, 0, 90], color: *green}
  - {shape: capsule, center: [-0.58, 1.15, 0], size: [0.3, 0.9, 0.3], color: *green}
  - {shape: capsule, center: [-0.34, 0.85, 0], size: [0.3, 0.78, 0.3], rotation: [0, 0, 90], color: *green}
  - {shape: sphere, center: [0, 2.62, 0], size: 0.2, color: "#ff6f9c"}
