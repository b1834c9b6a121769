parts:
  - {shape: rounded, center: [0, 1.3, 0.55], size: [0.8, 1.5, 0.14], rotation: [-42, 0, 0], color: "#f4f1e8", glow: 0.5}
  - {shape: rounded, center: [0, 1.7, 0.19], size: [1.8, 0.44, 0.12], rotation: [-42, 0, 0],
     color: "#f4f1e8", glow: 0.5}
  - {center: [0, 1.3, 0.55], size: [0.82, 0.14, 0.18], rotation: [-42, 0, 0], color: "#3f8fc8"}
