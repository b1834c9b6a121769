components:
  Visual: {model: ../models/flowers.model.yaml, color: "#ffe9a8"}
