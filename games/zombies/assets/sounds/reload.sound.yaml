# The magazine comes out, the next goes in, and the bolt is drawn and snaps shut as the gun's 1.8 s end.
volume: 0.7
variation: 0
voices: 1
layers:
  - {wave: noise, volume: 0.5, decay: 0.05, low_pass: 3200, resonance: 0.7, high_pass: 900}
  - {wave: noise, volume: 0.25, delay: 0.08, attack: 0.06, decay: 0.14, low_pass: 2400, end_low_pass: 900, resonance: 0.6}
  - {wave: noise, volume: 0.7, delay: 0.95, decay: 0.06, low_pass: 2000, resonance: 0.7}
  - {wave: sine, volume: 0.5, delay: 0.95, decay: 0.07, pitch: 260, end_pitch: 120}
  - {wave: noise, volume: 0.35, delay: 1.48, attack: 0.07, decay: 0.06, low_pass: 1500, end_low_pass: 4000, resonance: 0.7}
  - {wave: noise, volume: 0.7, delay: 1.7, decay: 0.06, high_pass: 1200}
  - {wave: triangle, volume: 0.4, delay: 1.7, decay: 0.09, pitch: 880, end_pitch: 620}
