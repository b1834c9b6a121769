clips:
  Spin:
    seconds: 1.5
    loop: true
    tracks:
      - {part: item, rotation: {0: [0, 0, 0], 0.5: [0, 120, 0], 1: [0, 240, 0]}}
chart:
  initial: Spin
  states:
    Spin:
