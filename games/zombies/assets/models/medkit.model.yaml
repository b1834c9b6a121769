parts:
  - {name: item, shape: rounded, center: [0, 0.7, 0], size: [0.6, 0.5, 0.3], tinted: true, glow: 0.5}
