layers:
  - {wave: triangle, pitch: 220, end_pitch: 40, decay: 1.5}
