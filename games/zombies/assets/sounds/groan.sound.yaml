volume: 0.8
variation: 0.2
layers:
  - {wave: saw, volume: 0.5, attack: 0.04, hold: 0.15, decay: 0.6, pitch: 135, end_pitch: 58, vibrato: 1.2, vibrato_rate: 27, low_pass: 1000, end_low_pass: 260, resonance: 0.75}
  - {wave: noise, volume: 0.25, attack: 0.05, decay: 0.5, low_pass: 1400, end_low_pass: 400}   # Breath.
  - {wave: sine, volume: 0.6, delay: 0.32, decay: 0.16, pitch: 110, end_pitch: 45}             # The body lands.
