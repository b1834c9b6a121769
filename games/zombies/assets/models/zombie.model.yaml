parts:
  - {name: body, shape: rounded, pivot: [0, 0.8, 0], center: [0, 1.1, 0], size: [0.66, 0.7, 0.4], tinted: true}
  - {name: head, parent: body, shape: rounded, center: [0, 1.64, 0.1], size: [0.44, 0.44, 0.44], color: "#8fc06c"}
  - {name: left_arm, parent: body, pivot: [0.4, 1.32, 0], center: [0.4, 1.32, 0.36], size: [0.16, 0.16, 0.8], color: "#8fc06c"}
  - {name: right_arm, parent: body, pivot: [-0.4, 1.32, 0], center: [-0.4, 1.32, 0.36], size: [0.16, 0.16, 0.8], color: "#8fc06c"}
  - {name: left_leg, pivot: [0.17, 0.78, 0], center: [0.17, 0.39, 0], size: [0.24, 0.78, 0.26], color: "#4a4258"}
  - {name: right_leg, pivot: [-0.17, 0.78, 0], center: [-0.17, 0.39, 0], size: [0.24, 0.78, 0.26], color: "#4a4258"}
