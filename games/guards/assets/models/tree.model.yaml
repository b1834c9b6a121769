parts:
  - {shape: cylinder, center: [0, 1.1, 0], size: [0.55, 2.2, 0.55], color: "#3a2a22"}
  - {shape: sphere, center: [0, 3.1, 0], size: [2.5, 1.8, 2.5], tinted: true}
  - {shape: sphere, center: [0.95, 2.5, 0.4], size: [1.7, 1.2, 1.7], tinted: true}
  - {shape: sphere, center: [-0.9, 2.6, 0.5], size: [1.6, 1.2, 1.6], tinted: true}
  - {shape: sphere, center: [-0.1, 2.6, -0.9], size: [1.7, 1.2, 1.7], tinted: true}
