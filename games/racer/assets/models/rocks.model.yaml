parts:
  - {shape: rounded, center: [0, 0.25, 0], size: [1.4, 1, 1.1], rotation: [8, 25, 10], color: "#b8644a"}
  - {shape: rounded, center: [0.95, 0.1, 0.5], size: [0.7, 0.55, 0.6], rotation: [-12, 60, 5], color: "#cb7a55"}
