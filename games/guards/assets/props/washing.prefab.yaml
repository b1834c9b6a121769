components:
  Visual: {model: ../models/washing.model.yaml}
