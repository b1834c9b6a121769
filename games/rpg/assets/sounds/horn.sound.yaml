# D, then the A above it.
volume: 0.7
variation: 0
layers:
  - {wave: saw, volume: 0.6, attack: 0.06, hold: 0.2, decay: 0.1, pitch: 147, low_pass: 900}
  - {wave: saw, volume: 0.6, delay: 0.3, attack: 0.05, hold: 0.55, decay: 0.5, pitch: 220, vibrato: 0.15, low_pass: 1300}
