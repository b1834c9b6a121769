parts:
  - {shape: rounded, center: [0, 0.26, 0], size: [0.68, 0.26, 1.24], color: "#23284a"}
  - {shape: rounded, center: [0, 0.27, 0], size: [0.7, 0.26, 0.56], color: "#f6f2f4"}
  - {shape: rounded, center: [0, 0.46, -0.04], size: [0.56, 0.22, 0.64], color: "#6fa5cf"}
  - {shape: rounded, center: [0, 0.57, -0.04], size: [0.56, 0.06, 0.5], color: "#f6f2f4"}
  - {shape: cylinder, center: [0, 0.14, 0.38], size: [0.28, 0.76, 0.28], rotation: [0, 0, 90], color: "#15121a"}
  - {shape: cylinder, center: [0, 0.14, -0.38], size: [0.28, 0.76, 0.28], rotation: [0, 0, 90], color: "#15121a"}
  - {name: red, pivot: [0.12, 0.64, 0], center: [0.12, 0.64, 0], size: [0.2, 0.08, 0.12], color: "#ff3030", glow: 1}
  - {name: blue, pivot: [-0.12, 0.64, 0], center: [-0.12, 0.64, 0], size: [0.2, 0.08, 0.12], color: "#3070ff", glow: 1}
