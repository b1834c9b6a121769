# The other pickups are variants of it.
name: Purse
layer: Pickup
components:
  Pickup:
    kind: purse
    message: A purse
    sound: ../sounds/coins.sound.yaml
    sparkle: ../particles/sparkle.particles.yaml
  Collider: {shape: sphere, center: [0, 0.7, 0], radius: 0.7, trigger: true}
  Visual: {model: ../models/purse.model.yaml}
  Animator: {animation: ../animation/pickup.animator.yaml}
