# G, E flat, C, going down.
volume: 0.6
variation: 0
layers:
  - {wave: triangle, volume: 0.6, hold: 0.1, decay: 0.15, pitch: 392}
  - {wave: triangle, volume: 0.6, delay: 0.2, hold: 0.1, decay: 0.15, pitch: 311}
  - {wave: triangle, volume: 0.6, delay: 0.4, hold: 0.2, decay: 0.6, pitch: 262, vibrato: 0.4}
