name: Pickup
layer: Pickup
components:
  Pickup: {sound: ../sounds/pickup.sound.yaml}
  Lifetime: {seconds: 5}
  Collider: {shape: sphere, center: [0, 0.6, 0], radius: 0.75, trigger: true}
  Visual: {model: ../models/coin.model.yaml}
  Animator: {animation: ../animation/pickup.animator.yaml}
