name: Runner
tag: Player
components:
  Runner:
    speed: 4.6
    acceleration: 40
    turning_speed: 720
    abyss: -9
    wail: ../sounds/wail.sound.yaml
    puff: ../particles/puff.particles.yaml
  Jump:
    speed: 8
    cut_speed: 3.5
    gravity: 26
    hover_seconds: 0.25
    early_seconds: 0.1
    late_seconds: 0.1
    sound: ../sounds/jump.sound.yaml
    dust: ../particles/dust.particles.yaml
  Machine: {chart: ../charts/jump.chart.yaml}
  Body: {step_height: 0.1, friction: 0, mass: 40}
  Collider: {shape: capsule, center: [0, 0.7, 0], radius: 0.36, height: 1.4}
  Visual: {model: ../models/runner.model.yaml}
  Animator: {animation: ../animation/runner.animator.yaml}
