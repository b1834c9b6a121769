volume: 0.7
variation: 0.15
layers:
  - {wave: noise, decay: 0.11, low_pass: 2200, end_low_pass: 350, resonance: 0.6}
  - {wave: sine, volume: 0.6, decay: 0.09, pitch: 320, end_pitch: 80}
