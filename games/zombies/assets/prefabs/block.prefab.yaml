# Stands on its position. Scale it to size.
name: Block
components:
  Collider: {center: [0, 1.5, 0], size: [1, 3, 1], scenery: true}
  Visual:
    - {center: [0, 1.35, 0], size: [1, 2.7, 1], color: "#7f8fa3", pattern: tiles, pattern_size: 1.1}
    - {shape: rounded, center: [0, 2.82, 0], size: [1, 0.36, 1], color: "#9eabb8", pattern: tiles, pattern_size: 1.6}
