parts:
  - {shape: sphere, size: [4, 2.6, 3.4], tinted: true, glow: 0.35}
  - {shape: sphere, center: [-2.2, -0.4, 0.3], size: [3, 1.8, 2.6], tinted: true, glow: 0.35}
  - {shape: sphere, center: [2.1, -0.3, -0.2], size: [3.2, 2, 2.6], tinted: true, glow: 0.35}
  - {shape: sphere, center: [0.7, -0.5, 1.4], size: [2.6, 1.5, 2], tinted: true, glow: 0.35}
