parts:
  - {name: item, shape: sphere, center: [0, 0.7, 0], size: [0.6, 0.6, 0.15], tinted: true, glow: 0.5}
