objects:
  # The mob would pin a solid player, so this one stands on feet that only the ground stops.
  - prefab: prefabs/player.prefab.yaml
    components:
      Player: {restless: true}
      PlayerHealth: {invulnerable: true}
      Collider: {trigger: true}
    children:
      - name: Feet
        layer: Feet
        components:
          Collider: {shape: capsule, center: [0, 0.9, 0], radius: 0.35, height: 1.8}
  - prefab: prefabs/camera.prefab.yaml
    components:
      Camera: {follow: /Player, offset: [0, 30, 22]}
  - prefab: prefabs/rules.prefab.yaml
  - name: Horde
    outlives_scene: true
    components:
      Horde: {kinds: zombies.factory.yaml, sight: 1e6}
      Tally:
