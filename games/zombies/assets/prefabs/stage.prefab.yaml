# A walled yard, 48 by 40 m. The top of the screen is -Z.
extends: arena.prefab.yaml
components:
  Arena: {start: [3.5, 0, 5.5]}
children:
  - name: Ground
    components:
      Collider: {center: [0, -0.5, 0], size: [50, 1, 42], scenery: true}
      Visual: {center: [0, -0.5, 0], size: [50, 1, 42], color: "#a39c84", pattern: tiles}

  - name: Blocks
    children:
      - {prefab: tomb.prefab.yaml, position: [-14, 0, -5]}
      - {prefab: tomb.prefab.yaml, position: [-7, 0, -5]}
      - {prefab: tomb.prefab.yaml, position: [0, 0, -5]}
      - {prefab: tomb.prefab.yaml, position: [7, 0, -5]}
      - {prefab: tomb.prefab.yaml, position: [14, 0, -5]}
      - {prefab: tomb.prefab.yaml, position: [-14, 0, 2]}
      - {prefab: tomb.prefab.yaml, position: [-7, 0, 2]}
      - {prefab: tomb.prefab.yaml, position: [0, 0, 2]}
      - {prefab: tomb.prefab.yaml, position: [7, 0, 2]}
      - {prefab: tomb.prefab.yaml, position: [14, 0, 2]}
      - {prefab: tomb.prefab.yaml, position: [-14, 0, 9]}
      - {prefab: tomb.prefab.yaml, position: [-7, 0, 9]}
      - {prefab: tomb.prefab.yaml, position: [0, 0, 9]}
      - {prefab: tomb.prefab.yaml, position: [7, 0, 9]}
      - {prefab: tomb.prefab.yaml, position: [14, 0, 9]}

  - name: Walls
    children:
      - {prefab: block.prefab.yaml, position: [0, 0, -20.5], scale: [50, 1.3, 1]}
      - {prefab: block.prefab.yaml, position: [0, 0, 20.5], scale: [50, 0.6, 1]}
      - {prefab: block.prefab.yaml, position: [-24.5, 0, 0], scale: [1, 1.3, 40]}
      - {prefab: block.prefab.yaml, position: [24.5, 0, 0], scale: [1, 1.3, 40]}

  - name: Ledge
    children:
      - {prefab: block.prefab.yaml, position: [-16, 0, -16.5], scale: [16, 0.7, 7]}
      - name: Ramp
        position: [-4.59, 0.76, -18]
        rotation: [0, 0, -16.7]
        components:
          Collider: {size: [7.31, 0.6, 4], scenery: true}
          Visual: {size: [7.31, 0.6, 4], color: "#a98d72", pattern: tiles, pattern_size: 0.8}
      - name: Jump
        position: [-16, 2.1, -13.8]
        components:
          Link: {to: [0, -2.1, 2.6], one_way: true, crossing: jump}

  # With the gate shut, the only way out is the long one, round the west wall.
  - name: Graveyard
    children:
      - {prefab: block.prefab.yaml, position: [10, 0, -12], scale: [8, 0.8, 0.8]}
      - {prefab: block.prefab.yaml, position: [21, 0, -12], scale: [6, 0.8, 0.8]}
      - {prefab: block.prefab.yaml, position: [6.4, 0, -14.7], scale: [0.8, 0.8, 4.6]}
      - {prefab: gate.prefab.yaml, position: [16, 0, -12]}

  - name: Graves
    children:
      - {prefab: grave.prefab.yaml, position: [18, 0, -17]}
      - {prefab: grave.prefab.yaml, position: [-20.5, 2.1, -17]}
      - {prefab: grave.prefab.yaml, position: [-20.5, 0, 16.5]}
      - {prefab: grave.prefab.yaml, position: [20.5, 0, 16.5]}
      - {prefab: grave.prefab.yaml, position: [2, 0, -17]}

  - prefab: dressing.prefab.yaml
