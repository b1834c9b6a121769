variation: 0.25
range: 18
layers:
  - {wave: triangle, pitch: 330, end_pitch: 370, hold: 0.04, decay: 0.06, volume: 0.35}
  - {wave: triangle, pitch: 440, end_pitch: 390, delay: 0.12, hold: 0.04, decay: 0.06, volume: 0.35}
  - {wave: triangle, pitch: 350, end_pitch: 470, delay: 0.24, hold: 0.06, decay: 0.1, volume: 0.35}
