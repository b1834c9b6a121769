volume: 0.2
variation: 0.02
layers:
  - {wave: saw, pitch: 133, attack: 0.01, hold: 0.04, decay: 0.08, low_pass: 1200, drive: 1}
  - {wave: noise, volume: 0.3, attack: 0.03, decay: 0.12, low_pass: 1800}
