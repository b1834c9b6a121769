variation: 0.12
layers:
  - {wave: triangle, pitch: 1500, decay: 0.04, volume: 0.5}
  - {wave: triangle, pitch: 1250, delay: 0.11, decay: 0.035, volume: 0.35}
  - {wave: triangle, pitch: 1700, delay: 0.18, decay: 0.03, volume: 0.22}
