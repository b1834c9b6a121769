parts:
  - {shape: cylinder, center: [2.4, 1, 0], size: [0.1, 2, 0.1], color: "#6b4630"}
  - {shape: cylinder, center: [-2.4, 1, 0], size: [0.1, 2, 0.1], color: "#6b4630"}
  - {center: [0, 1.85, 0], size: [4.8, 0.04, 0.04], color: "#e4e0d4"}
  - {center: [-1.6, 1.45, 0], size: [0.7, 0.8, 0.04], color: "#8fc4d8"}
  - {center: [1.6, 1.5, 0], size: [0.7, 0.7, 0.04], color: "#e9a0b4"}
