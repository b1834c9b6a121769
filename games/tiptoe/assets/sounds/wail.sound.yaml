volume: 0.4
variation: 0.15
layers:
  - {wave: sine, pitch: 950, end_pitch: 220, hold: 0.25, decay: 0.2, vibrato: 0.6, vibrato_rate: 12}
  - {wave: sine, pitch: 200, end_pitch: 600, delay: 0.42, decay: 0.08}
