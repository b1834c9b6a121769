volume: 0.1
voices: 1
layers:
  - {wave: noise, attack: 0.02, decay: 0.16, high_pass: 1400, low_pass: 2600, resonance: 0.7}
