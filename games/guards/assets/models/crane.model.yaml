parts:
  - {shape: sphere, center: [0, 1.75, 0], size: [0.9, 0.48, 0.46], color: "#ffc83e", glow: 0.7}
  - {shape: cylinder, center: [0.42, 2.15, 0], size: [0.11, 0.75, 0.11], rotation: [0, 0, -14],
     color: "#ffc83e", glow: 0.6}
  - {shape: sphere, center: [0.54, 2.56, 0], size: 0.22, color: "#ffc83e", glow: 0.6}
  - {shape: cone, center: [0.8, 2.54, 0], size: [0.08, 0.4, 0.08], rotation: [0, 0, -95], color: "#ffc83e", glow: 0.6}
  - {shape: sphere, center: [0.52, 2.67, 0], size: 0.1, color: "#ff4a3c", glow: 0.6}
  - {shape: sphere, center: [-0.12, 2.05, 0.48], size: [0.55, 0.07, 1.05], rotation: [-32, 0, 0],
     color: "#ffc83e", glow: 0.55}
  - {shape: sphere, center: [-0.12, 2.05, -0.48], size: [0.55, 0.07, 1.05], rotation: [32, 0, 0],
     color: "#ffc83e", glow: 0.55}
  - {shape: cylinder, center: [0, 1.25, 0], size: [0.06, 0.65, 0.06], color: "#ffc83e", glow: 0.5}
