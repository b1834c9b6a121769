volume: 0.5
variation: 0
layers:
  - {wave: triangle, pitch: 523, hold: 0.06, decay: 0.12}
  - {wave: triangle, pitch: 659, delay: 0.12, hold: 0.06, decay: 0.12}
  - {wave: triangle, pitch: 784, delay: 0.24, hold: 0.06, decay: 0.12}
  - {wave: triangle, pitch: 1047, delay: 0.36, hold: 0.3, decay: 0.6, vibrato: 0.2}
  - {wave: sine, volume: 0.6, pitch: 659, delay: 0.36, hold: 0.3, decay: 0.6}
