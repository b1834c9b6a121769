parts:
  - {name: ring, shape: ring, center: [0, 0.04, 0], size: [1.3, 0.02, 1.3], tinted: true, glow: 0.6}
  - {name: item, shape: rounded, pivot: [0, 0.7, 0], center: [0, 0.6, 0], size: [0.72, 0.4, 0.44], tinted: true, glow: 0.35}
  - {parent: item, shape: capsule, center: [-0.2, 0.86, 0], size: [0.15, 0.46, 0.15], color: &brass "#ffd98a", glow: 0.3}
  - {parent: item, shape: capsule, center: [0, 0.86, 0], size: [0.15, 0.46, 0.15], color: *brass, glow: 0.3}
  - {parent: item, shape: capsule, center: [0.2, 0.86, 0], size: [0.15, 0.46, 0.15], color: *brass, glow: 0.3}
