volume: 0.4
variation: 0.02
layers:
  - {wave: square, volume: 0.35, hold: 0.04, decay: 0.03, pitch: 1047}
  - {wave: square, volume: 0.35, delay: 0.06, decay: 0.3, pitch: 1568}
