# The shirt takes the colour of the zombie's kind. A horde draws thousands of these, so it has few parts.
parts:
  - {name: body, shape: rounded, pivot: [0, 0.72, 0], center: [0, 1.06, 0], size: [0.76, 0.74, 0.5], color: "#f2efe6", tinted: true}
  - {name: head, parent: body, shape: rounded, pivot: [0, 1.4, 0.08], center: [0, 1.63, 0.16], size: 0.5, color: &skin "#8cc665"}
  - {parent: head, shape: rounded, center: [0.1, 1.86, 0.08], size: [0.26, 0.12, 0.3], color: "#d9788f"}
  - {parent: head, center: [0.12, 1.7, 0.4], size: [0.13, 0.13, 0.06], color: &eye "#fff07a", glow: 1}
  - {parent: head, center: [-0.12, 1.7, 0.4], size: [0.1, 0.1, 0.06], color: *eye, glow: 1}

  - {name: left_arm, parent: body, shape: rounded, pivot: [0.46, 1.28, 0], center: [0.46, 1.28, 0.14], size: [0.25, 0.26, 0.5], color: "#f2efe6", tinted: true}
  - {parent: left_arm, center: [0.45, 1.28, 0.6], size: [0.17, 0.16, 0.48], color: *skin}
  - {name: right_arm, parent: body, shape: rounded, pivot: [-0.46, 1.28, 0], center: [-0.46, 1.28, 0.14], size: [0.25, 0.26, 0.5], color: "#f2efe6", tinted: true}
  - {parent: right_arm, center: [-0.45, 1.28, 0.6], size: [0.17, 0.16, 0.48], color: *skin}

  - {name: left_leg, pivot: [0.19, 0.74, 0], center: [0.19, 0.37, 0], size: [0.27, 0.74, 0.3], color: &trousers "#514a6b"}
  - {name: right_leg, pivot: [-0.19, 0.74, 0], center: [-0.19, 0.37, 0], size: [0.27, 0.74, 0.3], color: *trousers}
