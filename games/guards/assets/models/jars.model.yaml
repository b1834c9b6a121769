parts:
  - {center: [0, 0.1, 0], size: [2.6, 0.2, 1.4], color: "#9a9ba6"}
  - {shape: sphere, center: [-0.75, 0.73, 0], size: [1.05, 1.26, 1.05], color: "#7a4630"}
  - {shape: cylinder, center: [-0.75, 1.31, 0], size: [0.69, 0.12, 0.69], color: "#55301f"}
  - {shape: sphere, center: [0.25, 0.78, -0.1], size: [1.15, 1.38, 1.15], color: "#7a4630"}
  - {shape: cylinder, center: [0.25, 1.41, -0.1], size: [0.76, 0.12, 0.76], color: "#55301f"}
  - {shape: sphere, center: [0.95, 0.51, 0.3], size: [0.65, 0.78, 0.65], color: "#7a4630"}
  - {shape: cylinder, center: [0.95, 0.87, 0.3], size: [0.43, 0.12, 0.43], color: "#55301f"}
