variation: 0.15
layers:
  - {wave: noise, attack: 0.06, decay: 0.1, low_pass: 900, end_low_pass: 4500, high_pass: 500, volume: 0.35}
