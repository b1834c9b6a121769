variation: 0
layers:
  - {wave: sine, pitch: 587, decay: 1.4, volume: 0.3}
  - {wave: sine, pitch: 880, delay: 0.12, decay: 1.4, volume: 0.25}
  - {wave: sine, pitch: 1175, delay: 0.24, decay: 1.8, volume: 0.22}
