name: Grave
tag: Grave
components:
  Visual: {model: ../models/grave.model.yaml}
