# A block of the stage's grid. It stands on its position.
name: Tomb
components:
  Collider: {center: [0, 0.9, 0], size: [2.4, 1.8, 2.4], scenery: true}
  Visual: {model: ../models/tomb.model.yaml}
