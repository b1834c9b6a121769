components:
  Visual: {model: ../models/gate.model.yaml}
