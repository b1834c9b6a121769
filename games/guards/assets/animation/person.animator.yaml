parameters: {pace: float, hands_up: bool, bowing: bool, cheering: bool, swing: trigger}
clips:
  Stand:
    seconds: 2.4
    loop: true
    tracks:
      - {part: body, position: {0: [0, 0, 0], 1.2: [0, -0.025, 0]}}
  Walk:
    seconds: 1
    loop: true
    speed: pace
    tracks:
      - {part: left_leg, rotation: {0: [36, 0, 0], 0.5: [-36, 0, 0]}}
      - {part: right_leg, rotation: {0: [-36, 0, 0], 0.5: [36, 0, 0]}}
      - {part: left_arm, rotation: {0: [-32, 0, 0], 0.5: [32, 0, 0]}}
      - {part: right_arm, rotation: {0: [14, 0, 0], 0.5: [-14, 0, 0]}}
      - {part: body, rotation: {0: [6, 0, -3], 0.5: [6, 0, 3]}}
  Swing:
    seconds: 0.3
    fade: 0.03
    tracks:
      - {part: right_arm, rotation: {0: [-170, 0, 0], 0.15: [-50, 0, 0]}}
      - {part: body, rotation: {0: [-8, -25, 0], 0.15: [16, 25, 0]}}
  Bow:
    seconds: 1.4
    tracks:
      - {part: body, rotation: {0: [0, 0, 0], 0.45: [40, 0, 0], 0.85: [40, 0, 0], 1.4: [0, 0, 0]}}
  HandsUp:
    seconds: 0.2
    loop: true
    tracks:
      - {part: left_arm, rotation: {0: [0, 0, 140]}}
      - {part: right_arm, rotation: {0: [0, 0, -140]}}
      - {part: body, rotation: {0: [0, 0, -1.5], 0.1: [0, 0, 1.5]}}
  Cheer:
    seconds: 0.5
    loop: true
    tracks:
      - {position: {0: [0, 0, 0], 0.25: [0, 0.45, 0]}}
      - {part: left_arm, rotation: {0: [0, 0, 110], 0.25: [0, 0, 160]}}
      - {part: right_arm, rotation: {0: [0, 0, -110], 0.25: [0, 0, -160]}}
chart:
  initial: Stand
  on: {swing: Swing}
  when: {hands_up: HandsUp, bowing: Bow, cheering: Cheer}
  states:
    Stand:
      when: {pace > 0.15: Walk}
    Walk:
      when: {pace < 0.1: Stand}
    Swing:
      on: {finished: Stand}
    Bow:
      when: {not bowing: Stand}
    HandsUp:
      when: {not hands_up: Stand}
    Cheer:
