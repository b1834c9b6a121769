parts:
  - {shape: rounded, center: [0, 1.15, 0], size: [0.7, 1.2, 0.14], color: "#f4f1e8", glow: 0.5}
  - {shape: rounded, center: [0, 1.58, 0], size: [1.6, 0.36, 0.12], color: "#f4f1e8", glow: 0.5}
  - {center: [0, 1.12, 0], size: [0.72, 0.1, 0.16], color: "#5d8fa8"}
