layers:
  - {wave: saw, pitch: 82, decay: 1.2, low_pass: 500}
