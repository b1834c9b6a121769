layers:
  - {wave: square, pitch: 220, end_pitch: 90, decay: 0.2, volume: 0.5}
