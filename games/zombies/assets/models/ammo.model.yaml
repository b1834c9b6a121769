parts:
  - {name: item, shape: box, center: [0, 0.7, 0], size: [0.6, 0.4, 0.4], tinted: true, glow: 0.5}
