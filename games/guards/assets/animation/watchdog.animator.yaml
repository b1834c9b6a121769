parameters: {pace: float}
clips:
  Stand:
    seconds: 0.5
    loop: true
    tracks:
      - {part: tail, rotation: {0: [0, 0, -25], 0.25: [0, 0, 25]}}
  Trot:
    seconds: 1
    loop: true
    speed: pace
    tracks:
      - {part: left_fore, rotation: {0: [38, 0, 0], 0.5: [-38, 0, 0]}}
      - {part: right_hind, rotation: {0: [38, 0, 0], 0.5: [-38, 0, 0]}}
      - {part: right_fore, rotation: {0: [-38, 0, 0], 0.5: [38, 0, 0]}}
      - {part: left_hind, rotation: {0: [-38, 0, 0], 0.5: [38, 0, 0]}}
chart:
  initial: Stand
  states:
    Stand:
      when: {pace > 0.15: Trot}
    Trot:
      when: {pace < 0.1: Stand}
