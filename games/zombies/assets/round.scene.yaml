# One round, from the first wave to the player's death. The arena is made beforehand, and stays.
objects:
  - prefab: prefabs/player.prefab.yaml
  - prefab: prefabs/camera.prefab.yaml
    components:
      Camera: {follow: /Player}
  - prefab: prefabs/rules.prefab.yaml
    components:
      Waves:
        kinds: zombies.factory.yaml
        zombies_per_wave: 1.5
        safe_distance: 12
        sound: sounds/wave.sound.yaml
        dust: particles/dust.particles.yaml
  - name: Tally
    outlives_scene: true
    components:
      Tally:
