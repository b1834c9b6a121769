name: Zombie
layer: Zombie
components:
  Zombie: {damage: 20, sight: 20, prey: Player, think_seconds: 0.25, bite: 0.5}
  ZombieHealth:
    corpse_seconds: 10
    hit_sound: ../sounds/hit.sound.yaml
    death_sound: ../sounds/groan.sound.yaml
    blood: ../particles/ichor.particles.yaml
  Machine: {chart: ../charts/zombie.chart.yaml}
  Agent: {speed: 2, acceleration: 14, turning_speed: 540, radius: 0.4, stopping_distance: 1, braking: false}
  Collider:
    - {shape: capsule, center: [0, 0.9, 0], radius: 0.45, height: 1.8}
    - {shape: box, center: [0, 1, 0.76], size: 0.5, trigger: true}
  Visual: {model: ../models/zombie.model.yaml}
  Animator: {animation: ../animation/zombie.animator.yaml}
  Bar: {offset: [0, 2.9, 0], color: "#ec4c48", width: 0.9, hide_full: true}
