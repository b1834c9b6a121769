name: Barrier
layer: Barrier
components:
  Smashable: {sound: ../sounds/crash.sound.yaml, pieces: ../particles/splinters.particles.yaml, jolt: 0.35}
  Collider: {center: [0, 0.4, 0], size: [1, 0.8, 0.2], trigger: true}
  Visual: {model: ../models/barrier.model.yaml}
