parts:
  - {shape: cylinder, center: [0, 0.65, 0], size: [2.2, 1.3, 2.2], color: "#9a9ba6"}
  - {shape: cylinder, center: [0, 1.3, 0], size: [1.6, 0.04, 1.6], color: "#2b5486", glow: 0.4}
  - {center: [0.95, 1.7, 0], size: [0.14, 1.2, 0.14], color: "#6b4630"}
  - {center: [-0.95, 1.7, 0], size: [0.14, 1.2, 0.14], color: "#6b4630"}
  - {shape: cylinder, center: [0, 2.2, 0], size: [0.16, 2.2, 0.16], rotation: [0, 0, 90], color: "#6b4630"}
  - {shape: cylinder, center: [0, 1.8, 0], size: [0.36, 0.34, 0.36], color: "#a5764a"}
