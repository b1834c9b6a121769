voices: 2
layers:
  - {wave: saw, pitch: 430, end_pitch: 190, hold: 0.04, decay: 0.1, low_pass: 1500, drive: 2, volume: 0.5}
  - {wave: saw, pitch: 470, end_pitch: 180, delay: 0.2, hold: 0.04, decay: 0.13, low_pass: 1500, drive: 2, volume: 0.5}
