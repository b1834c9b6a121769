name: Gold
layer: Gold
components:
  Gold: {color: "#ffd84a", sound: ../sounds/coin.sound.yaml}
  Collider: {shape: sphere, radius: 0.6, trigger: true}
  Visual: {model: ../sprites/coin.sprite.yaml}
  Animator: {animation: ../animation/coin.animator.yaml}
