parts:
  - {shape: sphere, center: [0, 0.42, 0], size: [0.62, 0.56, 0.62], color: "#e8455a", glow: 0.55}
  - {shape: cone, center: [0, 0.76, 0], size: [0.42, 0.3, 0.42], rotation: [180, 0, 0], color: "#e8455a", glow: 0.3}
  - {shape: cylinder, center: [0, 0.68, 0], size: [0.3, 0.08, 0.3], color: "#ffc83e", glow: 0.8}
