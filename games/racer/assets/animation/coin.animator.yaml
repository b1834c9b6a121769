clips:
  Spin:
    seconds: 1.2
    loop: true
    tracks:
      - {part: coin, ease: linear, rotation: {0: 0, 0.4: {y: 120}, 0.8: {y: 240}}}
chart:
  states:
    Spin:
