layers:
  - {wave: sine, pitch: 660, end_pitch: 1320, decay: 0.2}
