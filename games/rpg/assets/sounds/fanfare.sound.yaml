# C, E, G, then the C above over its chord.
volume: 0.6
variation: 0
layers:
  - {wave: square, volume: 0.25, hold: 0.08, decay: 0.1, pitch: 523}
  - {wave: square, volume: 0.25, delay: 0.15, hold: 0.08, decay: 0.1, pitch: 659}
  - {wave: square, volume: 0.25, delay: 0.3, hold: 0.08, decay: 0.1, pitch: 784}
  - {wave: square, volume: 0.25, delay: 0.45, hold: 0.4, decay: 0.8, pitch: 1047, vibrato: 0.2}
  - {wave: triangle, volume: 0.3, delay: 0.45, hold: 0.4, decay: 0.8, pitch: 262}
  - {wave: triangle, volume: 0.3, delay: 0.45, hold: 0.4, decay: 0.8, pitch: 392}
