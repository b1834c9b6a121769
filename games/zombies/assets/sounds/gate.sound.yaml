layers:
  - {wave: noise, decay: 0.8, low_pass: 300}
