# It stands on a wall.
parts:
  - {shape: rounded, center: [0, 0.1, 0], size: [1.3, 0.4, 1.3], color: "#9eabb8"}
  - {center: [0, 0.34, 0], size: [0.8, 0.1, 0.8], color: &iron "#33303f"}
  - {center: [0, 0.74, 0], size: [0.66, 0.72, 0.66], color: "#ffb347", glow: 1}
  - {center: [0, 1.14, 0], size: [0.46, 0.1, 0.46], color: *iron}
  - {shape: cone, center: [0, 1.34, 0], size: 0.3, color: *iron}
