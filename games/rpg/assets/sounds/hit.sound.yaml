volume: 0.5
variation: 0.12
layers:
  - {wave: square, volume: 0.4, decay: 0.09, pitch: 330, end_pitch: 110}
  - {wave: noise, volume: 0.5, decay: 0.05, low_pass: 3500}
