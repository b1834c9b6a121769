parameters: {running: bool, die: trigger}
clips:
  Stand:
    seconds: 2
    loop: true
    tracks:
      - {part: body, position: {0: [0, 0, 0], 1: [0, -0.02, 0]}}
  Run:
    seconds: 0.5
    loop: true
    tracks:
      - {part: left_leg, rotation: {0: [42, 0, 0], 0.25: [-42, 0, 0]}}
      - {part: right_leg, rotation: {0: [-42, 0, 0], 0.25: [42, 0, 0]}}
  Fall:
    seconds: 0.5
    tracks:
      - {rotation: {0: [0, 0, 0], 0.5: [-90, 0, 0]}, position: {0: [0, 0, 0], 0.5: [0, 0.2, 0]}}
chart:
  initial: Stand
  on: {die: Fall}
  states:
    Stand:
      when: {running: Run}
    Run:
      when: {not running: Stand}
    Fall:
