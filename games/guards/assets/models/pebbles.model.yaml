parts:
  - {shape: sphere, center: [0.2, 0.25, 0.1], size: [0.36, 0.28, 0.36], color: "#e6e9f2", glow: 0.5}
  - {shape: sphere, center: [-0.2, 0.25, 0.1], size: [0.36, 0.28, 0.36], color: "#e6e9f2", glow: 0.5}
  - {shape: sphere, center: [0, 0.3, -0.2], size: [0.36, 0.28, 0.36], color: "#e6e9f2", glow: 0.5}
