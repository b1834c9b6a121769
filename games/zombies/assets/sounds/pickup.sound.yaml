# E, G sharp, B, E.
volume: 0.7
variation: 0
layers:
  - {wave: triangle, volume: 0.45, decay: 0.16, pitch: 659}
  - {wave: triangle, volume: 0.45, delay: 0.055, decay: 0.16, pitch: 831}
  - {wave: triangle, volume: 0.45, delay: 0.11, decay: 0.18, pitch: 988}
  - {wave: sine, volume: 0.45, delay: 0.165, decay: 0.5, pitch: 1319}
