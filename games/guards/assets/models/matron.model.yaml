parts:
  - {name: body, pivot: [0, 0.7, 0], shape: rounded, center: [0, 1.05, 0], size: [0.66, 0.76, 0.44], tinted: true}
  - {name: head, parent: body, shape: sphere, center: [0, 1.66, 0.02], size: [0.54, 0.52, 0.54], color: "#f0c9a2"}
  - {name: left_arm, parent: body, pivot: [0.4, 1.32, 0], shape: capsule, center: [0.43, 1.06, 0],
     size: [0.22, 0.66, 0.22], tinted: true}
  - {name: right_arm, parent: body, pivot: [-0.4, 1.32, 0], shape: capsule, center: [-0.43, 1.06, 0],
     size: [0.22, 0.66, 0.22], tinted: true}
  - {name: left_leg, pivot: [0.16, 0.72, 0], shape: rounded, center: [0.16, 0.36, 0],
     size: [0.26, 0.72, 0.3], color: "#d9d2c0"}
  - {name: right_leg, pivot: [-0.16, 0.72, 0], shape: rounded, center: [-0.16, 0.36, 0],
     size: [0.26, 0.72, 0.3], color: "#d9d2c0"}
  - {parent: head, shape: sphere, center: [0.11, 1.66, 0.26], size: 0.08, color: "#1c1a22"}
  - {parent: head, shape: sphere, center: [-0.11, 1.66, 0.26], size: 0.08, color: "#1c1a22"}
  # Skirt, hair and hairpin.
  - {parent: body, shape: cone, center: [0, 0.85, 0], size: [1.15, 1.5, 1.05], color: "#8fc4d8"}
  - {parent: head, shape: sphere, center: [0, 1.73, -0.05], size: [0.58, 0.5, 0.56], color: "#25222c"}
  - {parent: head, shape: sphere, center: [0, 1.62, -0.36], size: 0.28, color: "#25222c"}
  - {parent: head, center: [0, 1.64, -0.4], size: [0.56, 0.04, 0.04], color: "#e8b53e"}
