clips:
  Drift:
    seconds: 11
    loop: true
    tracks:
      - position: {0: [-0.8, 0, 0], 5.5: [0.8, 0.7, 0]}
chart:
  states:
    Drift:
