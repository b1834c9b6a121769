clips:
  Flash:
    seconds: 0.5
    loop: true
    tracks:
      - {part: red, ease: step, scale: {0: 1.5, 0.25: 0.5}}
      - {part: blue, ease: step, scale: {0: 0.5, 0.25: 1.5}}
chart:
  states:
    Flash:
