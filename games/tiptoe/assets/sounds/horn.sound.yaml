volume: 0.4
variation: 0
layers:
  - {wave: square, pitch: 880, hold: 0.35, decay: 0.25, low_pass: 3000}
