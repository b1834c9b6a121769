volume: 0.8
voices: 1
layers:
  - {wave: noise, decay: 0.4, low_pass: 4500, end_low_pass: 300, drive: 1.5}
  - {wave: sine, pitch: 130, end_pitch: 40, decay: 0.25}
