volume: 0.55
variation: 0.07
layers:
  - {wave: noise, volume: 0.5, attack: 0.0005, decay: 0.05, high_pass: 1800}                       # The crack.
  - {wave: noise, volume: 0.9, attack: 0.001, decay: 0.24, low_pass: 4200, end_low_pass: 250}     # The blast.
  - {wave: sine, volume: 0.7, attack: 0.001, decay: 0.14, pitch: 210, end_pitch: 42, drive: 1.5}  # The kick.
