volume: 0.6
variation: 0.02
layers:
  - {wave: noise, volume: 0.5, attack: 0.0005, decay: 0.025, high_pass: 2000}
  - {wave: triangle, volume: 0.4, delay: 0.05, attack: 0.0005, decay: 0.04, pitch: 1300, end_pitch: 900}
