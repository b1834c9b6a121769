parts:
  - {shape: cylinder, center: [0, 0.8, 0], size: [0.5, 1.6, 0.5], color: "#4c3b3a"}
  - {shape: cone, center: [0, 2.4, 0], size: [3.6, 2.6, 3.6], color: "#25504f"}
  - {shape: cone, center: [0, 3.7, 0], size: [2.8, 2.3, 2.8], color: "#2d6058"}
  - {shape: cone, center: [0, 4.9, 0], size: [1.9, 2, 1.9], color: "#3a7260"}
