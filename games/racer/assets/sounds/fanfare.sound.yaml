volume: 0.4
variation: 0
layers:
  - {wave: saw, pitch: 392, hold: 0.08, decay: 0.06, low_pass: 2400}
  - {wave: saw, pitch: 392, delay: 0.15, hold: 0.08, decay: 0.06, low_pass: 2400}
  - {wave: saw, pitch: 587, delay: 0.3, hold: 0.5, decay: 0.6, low_pass: 2800, vibrato: 0.2}
  - {wave: saw, pitch: 494, delay: 0.3, hold: 0.5, decay: 0.6, low_pass: 2800}
