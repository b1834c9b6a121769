variation: 0.2
layers:
  - {wave: saw, pitch: 820, end_pitch: 560, attack: 0.03, hold: 0.25, decay: 0.25, vibrato: 1.2, vibrato_rate: 11,
     low_pass: 2600, volume: 0.3}
