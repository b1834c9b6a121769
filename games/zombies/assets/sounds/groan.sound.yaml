layers:
  - {wave: saw, pitch: 130, end_pitch: 60, decay: 0.6, low_pass: 700}
