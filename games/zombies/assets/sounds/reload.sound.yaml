layers:
  - {wave: square, pitch: 300, decay: 0.06, volume: 0.3}
