name: Player
tag: Player
layer: Player
components:
  Player: {speed: 5, aim_height: 1.2, targets: Zombie}
  PlayerHealth:
    max: 100
    wince: 0.15
    hurt_sound: ../sounds/hurt.sound.yaml
    death_sound: ../sounds/game_over.sound.yaml
    blood: ../particles/blood.particles.yaml
    sparkle: ../particles/heal.particles.yaml
  Gun:
    damage: 25
    range: 50
    shot: 0.12
    capacity: 25
    rounds: 25
    reserve: 100
    reload_seconds: 1.8
    muzzle: [-0.16, 1.2, 0.95]
    stops: [Default, Zombie]
    steepest_aim: 36
    tracer: "#ffe2a0"
    flash: ../particles/muzzle.particles.yaml
    sparks: ../particles/sparks.particles.yaml
    shot_sound: ../sounds/shot.sound.yaml
    empty_sound: ../sounds/empty.sound.yaml
    reload_sound: ../sounds/reload.sound.yaml
  Machine: {chart: ../charts/gun.chart.yaml, player: 0}
  Body: {gravity: 25, step_height: 0.9, mass: 80}
  Collider: {shape: capsule, center: [0, 0.9, 0], radius: 0.35, height: 1.8}
  Visual: {model: ../models/player.model.yaml}
  Animator: {animation: ../animation/player.animator.yaml}
  Bar: {offset: [0, 2.8, 0], color: "#7ed980"}
