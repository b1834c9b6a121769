objects:
  - name: Ground
    components:
      Collider: {center: [0, -0.5, 0], size: [30, 1, 30], scenery: true}
      Visual: {center: [0, -0.5, 0], size: [30, 1, 30], color: "#7f9c78", pattern: tiles}
  - {prefab: wall.prefab.yaml, position: [0, 0, -4], scale: [10, 1.4, 1]}
  - {prefab: wall.prefab.yaml, position: [0, 0, -15], scale: [31, 3, 1]}
  - {prefab: wall.prefab.yaml, position: [0, 0, 15], scale: [31, 3, 1]}
  - {prefab: wall.prefab.yaml, position: [-15, 0, 0], scale: [1, 3, 29]}
  - {prefab: wall.prefab.yaml, position: [15, 0, 0], scale: [1, 3, 29]}
  - prefab: player.prefab.yaml
  - name: Camera
    components:
      Camera: {follow: Player, offset: [0, 18, 13]}
