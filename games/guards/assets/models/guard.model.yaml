parts:
  - {name: body, pivot: [0, 0.7, 0], shape: rounded, center: [0, 1.05, 0], size: [0.66, 0.76, 0.44], color: "#e0323e"}
  - {name: head, parent: body, shape: sphere, center: [0, 1.66, 0.02], size: [0.54, 0.52, 0.54], color: "#f0c9a2"}
  - {name: left_arm, parent: body, pivot: [0.4, 1.32, 0], shape: capsule, center: [0.43, 1.06, 0],
     size: [0.22, 0.66, 0.22], color: "#ff5a52"}
  - {name: right_arm, parent: body, pivot: [-0.4, 1.32, 0], shape: capsule, center: [-0.43, 1.06, 0],
     size: [0.22, 0.66, 0.22], color: "#ff5a52"}
  - {name: left_leg, pivot: [0.16, 0.72, 0], shape: rounded, center: [0.16, 0.36, 0],
     size: [0.26, 0.72, 0.3], color: "#e4e0d4"}
  - {name: right_leg, pivot: [-0.16, 0.72, 0], shape: rounded, center: [-0.16, 0.36, 0],
     size: [0.26, 0.72, 0.3], color: "#e4e0d4"}
  - {parent: head, shape: sphere, center: [0.11, 1.66, 0.26], size: 0.08, color: "#1c1a22"}
  - {parent: head, shape: sphere, center: [-0.11, 1.66, 0.26], size: 0.08, color: "#1c1a22"}
  # Sash, hat and spear.
  - {parent: body, shape: rounded, center: [0, 0.86, 0], size: [0.7, 0.14, 0.48], color: "#e8b53e"}
  - {parent: head, shape: cylinder, center: [0, 1.86, -0.03], size: [0.8, 0.05, 0.8],
     rotation: [-12, 0, 0], color: "#23252f"}
  - {parent: head, shape: cylinder, center: [0, 1.85, -0.03], size: [0.88, 0.03, 0.88], rotation: [-12, 0, 0],
     color: "#ffd45e", glow: 0.5}
  - {parent: head, shape: sphere, center: [0, 1.9, -0.04], size: [0.46, 0.42, 0.46], color: "#2f3240"}
  - {parent: head, shape: capsule, center: [0, 2.06, -0.2], size: [0.16, 0.46, 0.16],
     rotation: [70, 0, 0], color: "#ff4a3c"}
  - {parent: right_arm, shape: cylinder, center: [-0.47, 1.3, 0.22], size: [0.06, 2.3, 0.06],
     rotation: [10, 0, 0], color: "#a5764a"}
  - {parent: right_arm, shape: cone, center: [-0.47, 2.6, 0.45], size: [0.15, 0.42, 0.15],
     rotation: [10, 0, 0], color: "#e9eef7"}
