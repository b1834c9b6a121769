volume: 0.5
layers:
  - {wave: noise, attack: 0.03, decay: 0.12, low_pass: 900, end_low_pass: 5000, resonance: 0.5}
