parts:
  - {shape: rounded, center: [0, -0.24, 0], size: [2.46, 0.44, 2.46], color: "#d9d4e6", tinted: true}
  - {shape: rounded, center: [0, -0.1, 0], size: [2.08, 0.2, 2.08], tinted: true}
