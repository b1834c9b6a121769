layers:
  - {wave: noise, decay: 0.08, low_pass: 1200}
