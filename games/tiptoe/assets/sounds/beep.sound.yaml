volume: 0.35
variation: 0
layers:
  - {wave: square, pitch: 440, hold: 0.1, decay: 0.08, low_pass: 2200}
