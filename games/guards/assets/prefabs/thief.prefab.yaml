name: Thief
tag: Player
layer: Thief
components:
  Thief:
    sneak_speed: 3.1
    run_speed: 5.4
    turning_speed: 900
    step: 0.35
    footfall: {radius: 6, sound: ../sounds/footfall.sound.yaml, ripple: ripple.prefab.yaml}
    reach: 2.1
    back_angle: 80
    strike: 4
    thump: {radius: 9, sound: ../sounds/thump.sound.yaml, ripple: ripple.prefab.yaml}
    swish: ../sounds/swish.sound.yaml
    hurt_sound: ../sounds/thump.sound.yaml
    pebbles: 3
    pebble: pebble.prefab.yaml
    loot: Loot
    look: {clan: Fox, model: ../models/thief.model.yaml}
    other_look: {clan: Crane, model: ../models/disguised.model.yaml}
    rustle: ../sounds/swish.sound.yaml
    smoke: ../particles/smoke.particles.yaml
  Health: {max: 3}
  Body: {gravity: 25, step_height: 0.2}
  Collider: {shape: capsule, center: [0, 0.9, 0], radius: 0.35, height: 1.8}
  Gait: {stride: 2.2}
  Visual: {model: ../models/thief.model.yaml}
  Animator: {animation: ../animation/person.animator.yaml}
children:
  - name: Loot
    active: false
    position: [0, 0.45, -0.5]
    scale: 0.6
    components:
      Visual: {model: ../models/crane.model.yaml}
