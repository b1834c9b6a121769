components:
  Lifetime: {seconds: 0.4}
  Visual: {shape: cylinder, center: [0, 0.05, 0], size: [2, 0.01, 2], color: "#dfe8ff1c", glow: 1, shadow: false}
  Animator: {animation: ../animation/ripple.animator.yaml}
