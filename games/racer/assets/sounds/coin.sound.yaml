volume: 0.3
variation: 0
layers:
  - {wave: square, pitch: 988, hold: 0.04, decay: 0.03, low_pass: 5000}
  - {wave: square, pitch: 1319, delay: 0.06, decay: 0.25, low_pass: 5000}
