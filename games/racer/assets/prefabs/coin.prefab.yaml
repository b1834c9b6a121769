name: Coin
layer: Coin
components:
  Smashable: {coin: true, sound: ../sounds/coin.sound.yaml, pieces: ../particles/glitter.particles.yaml}
  Collider: {shape: sphere, center: [0, 0.6, 0], radius: 0.5, trigger: true}
  Visual: {model: ../models/coin.model.yaml}
  Animator: {animation: ../animation/coin.animator.yaml}
