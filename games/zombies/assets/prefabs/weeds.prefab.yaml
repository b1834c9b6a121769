name: Weeds
components:
  Visual: {model: ../models/weeds.model.yaml, shadow: false}
