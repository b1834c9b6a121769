# Five plucked notes of a pentatonic scale.
variation: 0
layers:
  - {wave: triangle, pitch: 392, decay: 0.5, volume: 0.35}
  - {wave: triangle, pitch: 440, delay: 0.14, decay: 0.5, volume: 0.35}
  - {wave: triangle, pitch: 523, delay: 0.28, decay: 0.5, volume: 0.35}
  - {wave: triangle, pitch: 587, delay: 0.42, decay: 0.5, volume: 0.35}
  - {wave: triangle, pitch: 784, delay: 0.62, decay: 1.6, vibrato: 0.4, volume: 0.4}
