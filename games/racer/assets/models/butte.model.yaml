parts:
  - {shape: cone, center: [0, 2.4, 0], size: [15, 5, 15], color: "#cf7a50"}
  - {shape: rounded, center: [0, 3, 0], size: [7, 6, 6], rotation: [0, 25, 0], color: "#b85a44"}
  - {shape: rounded, center: [0, 6.1, 0], size: [7.4, 0.7, 6.4], rotation: [0, 25, 0], color: "#e29a68"}
  - {shape: rounded, center: [0.8, 7.2, 0.3], size: [4.2, 1.8, 3.8], rotation: [0, 50, 0], color: "#b85a44"}
