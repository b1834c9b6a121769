extends: arena.prefab.yaml
components:
  Arena: {box: block.prefab.yaml, square_metres_per_box: 87.4, square_metres_per_zombie: 10}
  Lighting: {fog_start: 42, fog_end: 110}   # The camera is further off.
children:
  - name: Ground
    components:
      Collider: {center: [0, -0.5, 0], scenery: true}
      Visual: {center: [0, -0.5, 0], color: "#a39c84", pattern: tiles}
