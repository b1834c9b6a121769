# Down a minor chord, over a last heartbeat.
volume: 0.9
variation: 0
voices: 1
layers:
  - {volume: 0.7, decay: 0.5, pitch: 120, end_pitch: 36, drive: 1}
  - {wave: saw, volume: 0.3, delay: 0.25, attack: 0.02, hold: 0.15, decay: 0.5, pitch: 294, low_pass: 900}
  - {wave: saw, volume: 0.3, delay: 0.65, attack: 0.02, hold: 0.15, decay: 0.5, pitch: 233, low_pass: 800}
  - {wave: saw, volume: 0.35, delay: 1.05, attack: 0.02, hold: 0.4, decay: 1.8, pitch: 196, vibrato: 0.25, vibrato_rate: 5, low_pass: 800, end_low_pass: 250}
  - {wave: triangle, volume: 0.3, delay: 1.05, attack: 0.05, hold: 0.4, decay: 2, pitch: 98}
