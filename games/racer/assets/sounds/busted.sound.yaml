volume: 0.5
variation: 0
layers:
  - {wave: saw, pitch: 233, hold: 0.18, decay: 0.08, low_pass: 1100}
  - {wave: saw, pitch: 220, delay: 0.3, hold: 0.18, decay: 0.08, low_pass: 1100}
  - {wave: saw, pitch: 208, end_pitch: 180, delay: 0.6, hold: 0.5, decay: 0.4, vibrato: 0.5, low_pass: 1100}
