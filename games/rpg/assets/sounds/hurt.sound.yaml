volume: 0.6
layers:
  - {wave: square, volume: 0.5, decay: 0.2, pitch: 190, end_pitch: 60, low_pass: 1800}
