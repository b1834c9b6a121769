# Everyone in the race, in the order that they line up. The game adds the stage.
objects:
  - prefab: prefabs/runner.prefab.yaml
    name: Player
    components:
      Player: {focus: Focus}
      Machine: {player: 0}
      Visual: {color: "#ff4f81"}
    children:
      - name: Marker
        position: [0, 2.15, 0]
        rotation: [0, 0, 180]
        components:
          Visual: {shape: cone, size: [0.45, 0.5, 0.45], color: "#ff4f81", glow: 0.5, shadow: false}

  # From the rashest to the most patient.
  - prefab: prefabs/rival.prefab.yaml
    name: Rush
    components:
      Rival: {scout: {dither: [0.3, 1], spot: [0.6, 0, -0.6]}}
      Visual: {color: "#ff9f32"}
  - prefab: prefabs/rival.prefab.yaml
    name: Pip
    components:
      Rival: {scout: {dither: [0.6, 1.8], spot: [-0.6, 0, -0.6]}}
      Visual: {color: "#38b6ff"}
  - prefab: prefabs/rival.prefab.yaml
    name: Moss
    components:
      Rival: {scout: {dither: [1, 2.6], spot: [0.6, 0, 0.6]}}
      Visual: {color: "#a4d432"}
  - prefab: prefabs/rival.prefab.yaml
    name: Sly
    components:
      Rival: {scout: {dither: [1.5, 4], spot: [-0.6, 0, 0.6]}}
      Visual: {color: "#9a6bff"}

  - {name: Focus, position: [0, 0, 2.6]}
  - name: Camera
    components:
      Camera: {follow: Focus, offset: [0, 11, 11], aim: [0, 0, -3], field_of_view: 48, smoothing: 0.12, cutaway: 0}
