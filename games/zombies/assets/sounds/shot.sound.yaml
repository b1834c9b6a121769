layers:
  - {wave: noise, decay: 0.12, low_pass: 6000, end_low_pass: 400}
