volume: 0.7
layers:
  - {wave: noise, attack: 0.03, hold: 0.15, decay: 0.5, low_pass: 2200, end_low_pass: 300, drive: 1}
