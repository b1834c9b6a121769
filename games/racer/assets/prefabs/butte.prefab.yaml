name: Butte
components:
  Visual: {model: ../models/butte.model.yaml}
