# One metre of it, along X. Scale it to length.
components:
  Collider: {center: [0, 1, 0], size: [1, 2, 0.7], scenery: true}
  Visual:
    - {center: [0, 0.75, 0], size: [1, 1.5, 0.7], color: "#c2b39c", pattern: tiles, pattern_size: 0.5}
    - {shape: rounded, center: [0, 1.6, 0], size: [1, 0.3, 1], color: "#56617c"}
    - {center: [0, 1.78, 0], size: [1, 0.12, 0.24], color: "#aab2c4"}
