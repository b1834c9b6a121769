# It is played at the nearest car, so it swells as they close in.
volume: 0.3
variation: 0
range: 22
layers:
  - {wave: triangle, pitch: 620, end_pitch: 940, attack: 0.03, hold: 0.44, decay: 0.05}
  - {wave: triangle, pitch: 940, end_pitch: 620, delay: 0.5, attack: 0.03, hold: 0.44, decay: 0.05}
