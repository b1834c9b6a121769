parts:
  - {shape: rounded, center: [0, 0.15, 0], size: [1.7, 0.3, 1.7], color: "#9a9ba6"}
  - {shape: cylinder, center: [0, 0.55, 0], size: [1, 0.7, 1], color: "#b8392f"}
  - {shape: cylinder, center: [0, 0.92, 0], size: [1.25, 0.1, 1.25], color: "#e8b53e"}
