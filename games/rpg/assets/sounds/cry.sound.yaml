volume: 0.6
variation: 0.1
layers:
  - {wave: saw, volume: 0.6, attack: 0.05, hold: 0.25, decay: 0.3, pitch: 150, end_pitch: 85, vibrato: 1.5, vibrato_rate: 28, low_pass: 1100, resonance: 0.6, drive: 2}
