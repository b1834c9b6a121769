parts:
  - {shape: sphere, center: [0, 0.12, 0], size: [0.7, 0.55, 0.7], color: "#9c9a52"}
  - {shape: sphere, center: [0.42, 0.06, 0.15], size: [0.5, 0.38, 0.5], color: "#87934f"}
