volume: 0.3
range: 18
layers:
  - {wave: triangle, pitch: 290, end_pitch: 680, hold: 0.04, decay: 0.12}
