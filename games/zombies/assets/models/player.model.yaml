parts:
  - {name: body, shape: rounded, pivot: [0, 0.8, 0], center: [0, 1.1, 0], size: [0.62, 0.7, 0.38], color: "#f2a23c"}
  - {name: head, parent: body, shape: rounded, center: [0, 1.66, 0.02], size: [0.42, 0.42, 0.42], color: "#f0c9a2"}
  - {name: cap, parent: head, shape: rounded, center: [0, 1.87, 0.06], size: [0.47, 0.16, 0.56], color: "#2f6fb5"}
  - {name: arms, parent: body, shape: rounded, center: [-0.1, 1.2, 0.32], size: [0.5, 0.17, 0.45], color: "#f2a23c"}
  - {name: gun, parent: arms, center: [-0.16, 1.24, 0.62], size: [0.11, 0.16, 0.7], color: "#23252e"}
  - {name: left_leg, pivot: [0.16, 0.78, 0], center: [0.16, 0.39, 0], size: [0.24, 0.78, 0.26], color: "#2d3a5a"}
  - {name: right_leg, pivot: [-0.16, 0.78, 0], center: [-0.16, 0.39, 0], size: [0.24, 0.78, 0.26], color: "#2d3a5a"}
