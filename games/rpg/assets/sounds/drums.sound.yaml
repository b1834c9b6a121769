volume: 0.8
layers:
  - {decay: 0.3, pitch: 120, end_pitch: 45, drive: 1}
  - {delay: 0.16, decay: 0.5, pitch: 100, end_pitch: 38, drive: 1}
  - {wave: noise, volume: 0.4, decay: 0.1, low_pass: 900}
