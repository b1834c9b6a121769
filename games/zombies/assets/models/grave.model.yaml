parts:
  - {name: pit, shape: cylinder, center: [0, 0.02, 0], size: [2, 0.04, 2], color: "#7a3fb0", glow: 0.6}
