layers:
  - {wave: saw, pitch: 78, attack: 0.08, hold: 0.3, decay: 0.25, vibrato: 4, vibrato_rate: 27,
     low_pass: 600, volume: 0.5}
