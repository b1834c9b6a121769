parts:
  - {name: body, shape: rounded, pivot: [0, 0.74, 0], center: [0, 1.08, 0], size: [0.7, 0.7, 0.44], color: &coat "#ffb02e"}
  - {parent: body, center: [0, 0.78, 0], size: [0.66, 0.12, 0.42], color: &leather "#5a3a2a"}
  - {parent: body, shape: rounded, center: [0, 1.12, -0.33], size: [0.52, 0.56, 0.3], color: &blue "#2f86d6"}
  - {parent: body, shape: capsule, center: [0, 1.44, -0.36], size: [0.2, 0.62, 0.2], rotation: {z: 90}, color: "#e9e2cf"}

  - {name: head, parent: body, shape: rounded, pivot: [0, 1.42, 0], center: [0, 1.63, 0.02], size: 0.44, color: &skin "#f3c59c"}
  - {parent: head, shape: rounded, center: [0, 1.83, 0.01], size: [0.5, 0.22, 0.5], color: *blue}
  - {parent: head, center: [0, 1.76, 0.33], size: [0.42, 0.05, 0.24], color: *blue}
  - {parent: head, center: [0, 1.65, 0.24], size: [0.36, 0.08, 0.03], color: &steel "#262a36"}

  - {name: arms, parent: body, shape: rounded, pivot: [0, 1.28, 0], center: [-0.36, 1.22, 0.16], size: [0.21, 0.21, 0.56], rotation: {y: 18}, color: *coat}
  - {parent: arms, shape: rounded, center: [0.2, 1.22, 0.33], size: [0.2, 0.2, 0.8], rotation: {y: -36}, color: *coat}
  - {parent: arms, shape: rounded, center: [-0.1, 1.18, 0.66], size: 0.19, color: *skin}
  - {parent: arms, center: [-0.16, 1.24, 0.5], size: [0.13, 0.18, 0.62], color: *steel}
  - {parent: arms, center: [-0.16, 1.24, 0.9], size: [0.07, 0.07, 0.26], color: "#9aa3b8"}

  - {name: left_leg, shape: rounded, pivot: [0.17, 0.76, 0], center: [0.17, 0.44, 0], size: [0.26, 0.66, 0.28], color: &jeans "#2f4470"}
  - {parent: left_leg, shape: rounded, center: [0.17, 0.09, 0.06], size: [0.28, 0.18, 0.42], color: *leather}
  - {name: right_leg, shape: rounded, pivot: [-0.17, 0.76, 0], center: [-0.17, 0.44, 0], size: [0.26, 0.66, 0.28], color: *jeans}
  - {parent: right_leg, shape: rounded, center: [-0.17, 0.09, 0.06], size: [0.28, 0.18, 0.42], color: *leather}
