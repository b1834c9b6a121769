volume: 0.55
layers:
  - {wave: noise, attack: 0.05, decay: 0.6, low_pass: 500, end_low_pass: 6000, resonance: 0.4}
  - {wave: saw, volume: 0.5, pitch: 90, end_pitch: 360, hold: 0.15, decay: 0.35, low_pass: 1600}
