volume: 0.16
variation: 0.03
layers:
  - {wave: saw, pitch: 66, attack: 0.01, hold: 0.03, decay: 0.07, low_pass: 520}
