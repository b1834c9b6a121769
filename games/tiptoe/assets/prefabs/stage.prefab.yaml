# The board begins at the origin and runs along -Z, which is up the screen.
name: Stage
components:
  TileStage:
    start: Start
    spacing: 1.8
    finish: FarBank/Finish
    countdown_seconds: 3
    beep: ../sounds/beep.sound.yaml
    horn: ../sounds/horn.sound.yaml
    fanfare: ../sounds/fanfare.sound.yaml
    confetti: ../particles/confetti.particles.yaml
    near_bank: NearBank
    far_bank: FarBank
    bank_width: 13
    sky: Sky
  Grid: {tile: tile.prefab.yaml, pitch: 2.6, gamble_toll: 6}
  Machine: {chart: ../charts/stage.chart.yaml, player: 0}
  Lighting:
    sun_from: [-0.5, 1, 0.45]
    sun: "#fff1dc"
    sun_strength: 0.85
    sky: "#a9c4ff"
    ground: "#f0b4d8"
    fog: "#7fb8f5"
    fog_start: 22
    fog_end: 75
    vignette: 0.22
children:
  - {name: Start, position: [0, 0.01, 2.6]}
  - name: NearBank
    components:
      Collider: {center: [0, -0.5, 3], size: [13, 1, 6]}
      Visual: {model: ../models/bank.model.yaml}
  - name: FarBank
    children:
      - name: Bank
        rotation: [0, 180, 0]
        components:
          Collider: {center: [0, -0.5, 3], size: [13, 1, 6]}
          Visual: {model: ../models/bank.model.yaml}
      - name: Finish
        position: [0, 0, -2]
        components:
          Visual: {model: ../models/arch.model.yaml}
  - name: Sky
    position: [0, -19, -20]
    components:
      Spawner: {factory: ../sky.factory.yaml, count: 44, size: [110, 12, 80]}
