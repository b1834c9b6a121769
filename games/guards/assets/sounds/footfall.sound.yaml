variation: 0.2
layers:
  - {wave: noise, decay: 0.07, low_pass: 1300, end_low_pass: 300, volume: 0.45}
