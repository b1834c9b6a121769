volume: 0.6
layers:
  - {volume: 0.6, decay: 0.1, pitch: 300, end_pitch: 600}
  - {volume: 0.6, delay: 0.1, decay: 0.1, pitch: 380, end_pitch: 760}
  - {volume: 0.6, delay: 0.2, decay: 0.35, pitch: 480, end_pitch: 1200}
