# The plain bike. Its chart is written in C: see bike.c and turbo.c.
name: Bike
layer: Bike
rotation: [0, 180, 0]
components:
  Bike:
    speed: 2
    turn_distance: 2
    verge: 4
    daze_seconds: 0.6
    turbo:
      speed: 10
      timed_seconds: 5
      active_seconds: 10
      cooldown_seconds: 5
      ignition: ../sounds/ignition.sound.yaml
      ready: ../sounds/ready.sound.yaml
      roar: ../sounds/roar.sound.yaml
      flame: ../particles/flame.particles.yaml
    stroke: 0.06
    putt: ../sounds/putt.sound.yaml
    smoke: ../particles/smoke.particles.yaml
    skid: ../sounds/skid.sound.yaml
  Machine: {chart: bike, player: 0}
  Collider: {center: [0, 0.5, 0], size: [0.4, 1, 1.2]}
  Visual: {model: ../models/bike.model.yaml, color: "#9aa0a6"}
  Animator: {animation: ../animation/bike.animator.yaml}
