extends: arena.prefab.yaml
components:
  Arena: {box: block.prefab.yaml, square_metres_per_box: 87.4, square_metres_per_zombie: 10}
children:
  - name: Ground
    components:
      Collider: {center: [0, -0.5, 0], scenery: true}
      Visual: {center: [0, -0.5, 0], color: "#4d6259", pattern: tiles}
