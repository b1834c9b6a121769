voices: 1
layers:
  - {wave: saw, pitch: 740, end_pitch: 990, hold: 0.04, decay: 0.35, volume: 0.3, low_pass: 4000}
  - {wave: saw, pitch: 1046, end_pitch: 1400, hold: 0.04, decay: 0.35, volume: 0.22, low_pass: 4000}
  - {wave: sine, pitch: 130, end_pitch: 55, decay: 0.3, volume: 0.5}
