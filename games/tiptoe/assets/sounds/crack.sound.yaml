volume: 0.55
layers:
  - {wave: noise, decay: 0.12, low_pass: 5000, end_low_pass: 900}
  - {wave: square, volume: 0.35, pitch: 130, end_pitch: 60, hold: 0.2, decay: 0.25, vibrato: 3, vibrato_rate: 20, low_pass: 800}
