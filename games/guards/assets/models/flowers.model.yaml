parts:
  - {shape: sphere, center: [0, 0.1, 0], size: [1.1, 0.55, 0.9], color: "#3d7a58"}
  - {shape: sphere, center: [0.6, 0.08, 0.3], size: [0.7, 0.4, 0.7], color: "#488a62"}
  - {shape: sphere, center: [-0.2, 0.36, 0.1], size: 0.17, tinted: true}
  - {shape: sphere, center: [0.2, 0.35, -0.1], size: 0.17, tinted: true}
  - {shape: sphere, center: [0.6, 0.28, 0.35], size: 0.17, tinted: true}
  - {shape: sphere, center: [0.05, 0.3, 0.32], size: 0.17, tinted: true}
