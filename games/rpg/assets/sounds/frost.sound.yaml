volume: 0.35
layers:
  - {volume: 0.6, decay: 0.25, pitch: 2100, end_pitch: 900, vibrato: 2, vibrato_rate: 30}
  - {wave: noise, volume: 0.25, decay: 0.2, high_pass: 5000}
