volume: 0.5
variation: 0
layers:
  - {wave: sine, pitch: 1568, decay: 0.12}
  - {wave: sine, pitch: 2093, delay: 0.09, decay: 0.35}
