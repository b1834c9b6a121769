parts:
  - {shape: cylinder, center: [0, 0.55, 0], size: [0.28, 1.1, 0.28], color: "#9a9ba6"}
  - {shape: rounded, center: [0, 1.35, 0], size: [0.5, 0.5, 0.5], color: "#ffc873", glow: 1}
  - {shape: cone, center: [0, 1.74, 0], size: [0.62, 0.28, 0.62], color: "#4c566e"}
  # Its light on the ground.
  - {shape: cylinder, center: [0, 0.03, 0], size: [5.4, 0, 5.4], color: "#ffb85a12", glow: 1}
  - {shape: cylinder, center: [0, 0.03, 0], size: [4.2, 0, 4.2], color: "#ffb85a12", glow: 1}
  - {shape: cylinder, center: [0, 0.04, 0], size: [3, 0, 3], color: "#ffb85a12", glow: 1}
  - {shape: cylinder, center: [0, 0.04, 0], size: [1.9, 0, 1.9], color: "#ffb85a12", glow: 1}
