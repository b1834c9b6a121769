voices: 2
layers:
  - {wave: triangle, pitch: 240, end_pitch: 420, attack: 0.03, hold: 0.12, decay: 0.12, volume: 0.45}
