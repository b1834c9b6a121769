name: Grass
components:
  Visual: {model: ../sprites/grass.sprite.yaml, center: [0, -0.2, 0]}
