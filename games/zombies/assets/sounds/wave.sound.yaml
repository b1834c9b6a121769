# A church bell in G: its hum, prime, minor third, fifth and octave, and the clapper.
volume: 0.8
variation: 0
voices: 2
layers:
  - {volume: 0.25, decay: 3.2, pitch: 98}
  - {volume: 0.25, decay: 2.8, pitch: 196}
  - {volume: 0.2, decay: 2.4, pitch: 233}
  - {volume: 0.1, decay: 1.8, pitch: 294}
  - {volume: 0.2, decay: 2, pitch: 392}
  - {volume: 0.1, decay: 2, pitch: 394.5}
  - {volume: 0.1, decay: 1, pitch: 590}
  - {volume: 0.07, decay: 0.6, pitch: 812}
  - {wave: noise, volume: 0.3, decay: 0.06, low_pass: 2500}
