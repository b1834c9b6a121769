clips:
  Spread:
    seconds: 0.4
    tracks:
      - {scale: {0: [0.1, 1, 0.1], 0.12: [0.75, 1, 0.75], 0.3: [1, 1, 1]}}
chart:
  states:
    Spread:
