# A cube that stands on its position. Scale it to size.
name: Wall
components:
  Collider: {center: [0, 0.5, 0], scenery: true}
  Visual: {center: [0, 0.5, 0], color: "#8b8fa8"}
