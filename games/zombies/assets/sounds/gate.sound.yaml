# A rattling chain, and a clang when the bars stop.
volume: 0.8
variation: 0.03
range: 45
layers:
  - {wave: saw, volume: 0.5, attack: 0.08, hold: 0.6, decay: 0.15, pitch: 22, end_pitch: 30, low_pass: 1100, resonance: 0.85, high_pass: 300}
  - {wave: noise, volume: 0.9, attack: 0.1, hold: 0.55, decay: 0.2, low_pass: 260}
  - {volume: 0.6, delay: 0.78, decay: 0.25, pitch: 120, end_pitch: 55}
  - {wave: triangle, volume: 0.2, delay: 0.78, decay: 0.5, pitch: 437}
  - {wave: triangle, volume: 0.12, delay: 0.78, decay: 0.35, pitch: 1093}
