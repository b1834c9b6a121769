parts:
  - {name: coin, shape: cylinder, center: [0, 0.6, 0], size: [0.55, 0.1, 0.55], rotation: [90, 0, 0], color: "#ffc42e", glow: 0.6}
