parts:
  - {name: ring, shape: ring, center: [0, 0.04, 0], size: [1.3, 0.02, 1.3], tinted: true, glow: 0.6}
  - {name: item, shape: rounded, pivot: [0, 0.7, 0], center: [0, 0.7, 0], size: [0.8, 0.28, 0.28], tinted: true, glow: 0.35}
  - {parent: item, shape: rounded, center: [0, 0.7, 0], size: [0.28, 0.8, 0.28], tinted: true, glow: 0.35}
