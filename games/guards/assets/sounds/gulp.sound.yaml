layers:
  - {wave: sine, pitch: 520, end_pitch: 160, decay: 0.14, volume: 0.5}
  - {wave: sine, pitch: 200, end_pitch: 330, delay: 0.13, decay: 0.1, volume: 0.4}
