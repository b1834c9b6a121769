extends: figure.prefab.yaml
name: Player
layer: Hero
components:
  Player:
    speed: 5
    speed_in_swing: 1.5
    damage: 60
    swing_seconds: 0.35
    reach: 1.5
    shove: 0.2
    foes: Monster
    slash: slash.prefab.yaml
    swing_sound: ../sounds/swing.sound.yaml
  Vitals: {max: 1000}
  Purse:
    potion_price: 40
    potion_health: 400
    potion_sound: ../sounds/potion.sound.yaml
    sparkle: ../particles/sparkle.particles.yaml
  Horn:
    extra_damage: 10
    extra_gold: 2
    breath: 15
    sound: ../sounds/horn.sound.yaml
    ripples: ../particles/ripples.particles.yaml
  Machine: {chart: ../charts/player.chart.yaml, player: 0}
  Agent: {priority: 0}
  Visual: {model: ../sprites/knight.sprite.yaml}
  Animator: {animation: ../animation/player.animator.yaml}
