name: Slash
components:
  Visual: {model: ../sprites/slash.sprite.yaml, center: [0, 0, 0.25]}
  Lifetime: {seconds: 0.12}
