parts:
  - {center: [0, 0.55, 0], size: [1.4, 1.1, 1.5], color: "#a5764a"}
  - {shape: rounded, center: [0, 0.42, 0.74], size: [0.7, 0.84, 0.08], color: "#1c1a22"}
  - {shape: wedge, center: [0.43, 1.35, 0], size: [1.8, 0.5, 0.86], rotation: [0, -90, 0], color: "#b8392f"}
  - {shape: wedge, center: [-0.43, 1.35, 0], size: [1.8, 0.5, 0.86], rotation: [0, 90, 0], color: "#b8392f"}
