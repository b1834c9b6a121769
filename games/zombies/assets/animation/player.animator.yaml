parameters: {running: bool, die: trigger}
clips:
  Stand:
    seconds: 2
    loop: true
    tracks:
      - {part: body, position: {0: 0, 1: {y: -0.025}}}
      - {part: left_leg, rotation: {0: [-8, 0, 5]}}
      - {part: right_leg, rotation: {0: [10, 0, -5]}}
  Run:
    seconds: 0.5
    loop: true
    fade: 0.1
    tracks:
      - {position: {0: {y: 0.08}, 0.125: 0, 0.25: {y: 0.08}, 0.375: 0}}
      - {part: left_leg, rotation: {0: {x: 48}, 0.25: {x: -48}}}
      - {part: right_leg, rotation: {0: {x: -48}, 0.25: {x: 48}}}
      - {part: body, rotation: {0: [5, 0, -3], 0.25: [5, 0, 3]}}
  Fall:
    seconds: 0.7
    fade: 0.08
    tracks:
      - rotation: {0: 0, 0.45: {x: -90}, 0.56: {x: -84}, 0.7: {x: -90}}
        position: {0: 0, 0.2: {y: 0.45}, 0.45: {y: 0.3}}
      - {part: arms, rotation: {0: 0, 0.7: {x: -85}}}
      - {part: head, rotation: {0: 0, 0.7: {y: -60}}}
      - {part: left_leg, rotation: {0: 0, 0.7: {z: 15}}}
chart:
  initial: Stand
  on: {die: Fall}
  states:
    Stand:
      when: {running: Run}
    Run:
      when: {not running: Stand}
    Fall:
