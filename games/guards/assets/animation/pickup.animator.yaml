clips:
  Hover:
    seconds: 2
    loop: true
    tracks:
      - {position: {0: [0, 0, 0], 1: [0, 0.14, 0]}, rotation: {0: [0, -14, 0], 1: [0, 14, 0]}}
chart:
  states:
    Hover:
