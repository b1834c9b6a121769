volume: 0.9
variation: 0.08
voices: 2
layers:
  - {wave: noise, volume: 0.8, decay: 0.1, low_pass: 3000, end_low_pass: 600, drive: 3}
  - {wave: square, volume: 0.4, hold: 0.04, decay: 0.22, pitch: 290, end_pitch: 105, low_pass: 1500, end_low_pass: 500, resonance: 0.5}
