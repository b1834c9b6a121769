parts:
  - {name: body, pivot: [0, 0.7, 0], shape: rounded, center: [0, 1.05, 0], size: [0.66, 0.76, 0.44], color: "#f4f1e8"}
  - {name: head, parent: body, shape: sphere, center: [0, 1.66, 0.02], size: [0.54, 0.52, 0.54], color: "#f08a3c"}
  - {name: left_arm, parent: body, pivot: [0.4, 1.32, 0], shape: capsule, center: [0.43, 1.06, 0],
     size: [0.22, 0.66, 0.22], color: "#f4f1e8"}
  - {name: right_arm, parent: body, pivot: [-0.4, 1.32, 0], shape: capsule, center: [-0.43, 1.06, 0],
     size: [0.22, 0.66, 0.22], color: "#f4f1e8"}
  - {name: left_leg, pivot: [0.16, 0.72, 0], shape: rounded, center: [0.16, 0.36, 0],
     size: [0.26, 0.72, 0.3], color: "#2c2b3d"}
  - {name: right_leg, pivot: [-0.16, 0.72, 0], shape: rounded, center: [-0.16, 0.36, 0],
     size: [0.26, 0.72, 0.3], color: "#2c2b3d"}
  - {parent: head, shape: sphere, center: [0.11, 1.66, 0.26], size: 0.08, color: "#1c1a22"}
  - {parent: head, shape: sphere, center: [-0.11, 1.66, 0.26], size: 0.08, color: "#1c1a22"}
  # A robe and a hat, and the mask and tail that they fail to hide.
  - {parent: body, shape: cone, center: [0, 0.85, 0], size: [0.92, 1.1, 0.8], color: "#f4f1e8"}
  - {parent: head, shape: cone, center: [0, 2, -0.02], size: [0.86, 0.3, 0.86], color: "#d2ab62"}
  - {parent: head, shape: cone, center: [0, 1.6, 0.36], size: [0.26, 0.3, 0.22], rotation: [90, 0, 0], color: "#fff6ea"}
  - {parent: body, shape: capsule, center: [0, 0.74, -0.55], size: [0.32, 0.85, 0.32],
     rotation: [-65, 0, 0], color: "#f08a3c"}
  - {parent: body, shape: sphere, center: [0, 0.92, -0.94], size: [0.26, 0.26, 0.32], color: "#fff6ea"}
