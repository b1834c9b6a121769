volume: 0.5
variation: 0.02
layers:
  - {wave: triangle, pitch: 784, decay: 0.18}
  - {wave: sine, pitch: 1175, delay: 0.07, decay: 0.4}
