layers:
  - {wave: sine, pitch: 1319, decay: 0.12, volume: 0.35}
  - {wave: sine, pitch: 1760, delay: 0.07, decay: 0.35, volume: 0.35}
