volume: 0.5
layers:
  - {wave: triangle, decay: 0.22, pitch: 200, end_pitch: 900}
