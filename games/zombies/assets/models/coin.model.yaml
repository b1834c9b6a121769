parts:
  - {name: ring, shape: ring, center: [0, 0.04, 0], size: [1.3, 0.02, 1.3], tinted: true, glow: 0.6}
  - {name: item, shape: cylinder, pivot: [0, 0.7, 0], center: [0, 0.7, 0], size: [0.72, 0.1, 0.72], rotation: {x: 90}, color: "#e8c8a0", tinted: true, glow: 0.35}
  - {parent: item, shape: ring, center: [0, 0.7, 0], size: [0.8, 0.18, 0.8], rotation: {x: 90}, tinted: true, glow: 0.25}
  - {parent: item, center: [0, 0.7, 0], size: [0.28, 0.28, 0.16], rotation: {z: 45}, tinted: true, glow: 0.25}
