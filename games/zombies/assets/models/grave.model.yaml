# Low enough to walk over, since it has no collider.
parts:
  - {shape: cylinder, center: [0, 0.02, 0], size: [2.5, 0.04, 2.5], color: "#43354a"}
  - {shape: cylinder, center: [0, 0.04, 0], size: [1.7, 0.04, 1.7], color: "#a65cf0", glow: 1}
  - {shape: cylinder, center: [0, 0.05, 0], size: [1.35, 0.04, 1.35], color: "#1c1028"}
  - {shape: rounded, center: [0.95, 0.08, 0.5], size: [0.5, 0.2, 0.4], rotation: {y: 30}, color: &earth "#5c4a4e"}
  - {shape: rounded, center: [-0.9, 0.08, 0.65], size: [0.4, 0.2, 0.5], rotation: {y: 15}, color: *earth}
  - {shape: rounded, center: [-1.05, 0.06, -0.3], size: [0.3, 0.16, 0.3], rotation: {y: 50}, color: *earth}
  - {shape: rounded, center: [0.1, 0.4, -1.2], size: [0.8, 0.95, 0.22], rotation: [-14, 8, 6], color: "#b4c0c8"}
