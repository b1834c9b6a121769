name: Mark
components:
  Visual: {model: ../sprites/mark.sprite.yaml, center: [0, -0.15, 0]}
