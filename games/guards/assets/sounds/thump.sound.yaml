layers:
  - {wave: sine, pitch: 190, end_pitch: 50, decay: 0.2, volume: 0.7}
  - {wave: noise, decay: 0.07, low_pass: 1800, volume: 0.4}
