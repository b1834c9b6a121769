# A gong.
variation: 0
layers:
  - {wave: sine, pitch: 110, end_pitch: 104, decay: 2.6, vibrato: 0.2, vibrato_rate: 3, volume: 0.5}
  - {wave: sine, pitch: 171, decay: 2, volume: 0.25}
  - {wave: sine, pitch: 297, decay: 1.3, volume: 0.15}
  - {wave: noise, decay: 0.25, low_pass: 900, volume: 0.2}
