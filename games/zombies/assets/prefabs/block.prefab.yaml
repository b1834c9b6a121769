# Stands on its position. Scale it to size.
name: Block
components:
  Collider: {center: [0, 1.5, 0], size: [1, 3, 1], scenery: true}
  Visual: {center: [0, 1.5, 0], size: [1, 3, 1], color: "#8b8fa8"}
