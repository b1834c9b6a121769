layers:
  - {wave: square, pitch: 900, decay: 0.03, volume: 0.3}
