name: Roadside
components:
  Visual: {model: ../models/cactus.model.yaml}
