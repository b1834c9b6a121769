name: Drifter
components:
  Visual: {model: ../models/cloud.model.yaml, shadow: false}
  Animator: {animation: ../animation/drifter.animator.yaml}
