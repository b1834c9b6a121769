# Moss, grass and pebbles on the flagstones.
parts:
  - {shape: cylinder, center: [0, 0.005, 0], size: [2.6, 0.02, 1.9], color: &moss "#74905e"}
  - {shape: cylinder, center: [1.1, 0.005, 0.6], size: [1.7, 0.02, 1.4], color: *moss}
  - {shape: cylinder, center: [-1.5, 0.005, 0.8], size: [0.7, 0.02, 0.6], color: *moss}
  - {shape: cone, center: [-0.4, 0.2, 0], size: [0.16, 0.44, 0.16], rotation: {z: 16}, color: &grass "#8fb866"}
  - {shape: cone, center: [-0.22, 0.24, -0.08], size: [0.16, 0.52, 0.16], rotation: {x: -10}, color: *grass}
  - {shape: cone, center: [-0.1, 0.17, 0.1], size: [0.15, 0.38, 0.15], rotation: {z: -22}, color: *grass}
  - {shape: cone, center: [1.2, 0.15, 0.6], size: [0.15, 0.34, 0.15], rotation: {z: 12}, color: *grass}
  - {shape: rounded, center: [0.6, 0.05, -0.4], size: [0.34, 0.18, 0.26], rotation: {y: 25}, color: "#9aa9b6"}
