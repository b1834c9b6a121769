parts:
  - {shape: sphere, center: [0, 3, 0], size: [3, 3.3, 3], tinted: true}
  - {shape: sphere, center: [0, 3, 0], size: [1.1, 3.36, 3.06], color: white}
  - {shape: cone, center: [0, 1.3, 0], size: [2, 1.6, 2], rotation: [0, 0, 180], tinted: true}
  - {shape: rounded, center: [0, 0.1, 0], size: [0.7, 0.55, 0.7], color: "#b97a52"}
