parameters: {has_target: bool, standing: bool, die: trigger}
clips:
  Shamble:
    seconds: 1.1
    loop: true
    tracks:
      - {part: left_leg, rotation: {0: [22, 0, 0], 0.55: [-22, 0, 0]}}
      - {part: right_leg, rotation: {0: [-22, 0, 0], 0.55: [22, 0, 0]}}
      - {part: left_arm, rotation: {0: [65, 0, 0]}}
      - {part: right_arm, rotation: {0: [65, 0, 0]}}
  Chase:
    seconds: 0.7
    loop: true
    tracks:
      - {part: left_leg, rotation: {0: [32, 0, 0], 0.35: [-32, 0, 0]}}
      - {part: right_leg, rotation: {0: [-32, 0, 0], 0.35: [32, 0, 0]}}
      - {part: body, rotation: {0: [10, 0, -5], 0.35: [10, 0, 5]}}
  Sway:
    seconds: 2
    loop: true
    tracks:
      - {part: body, rotation: {0: [0, 0, -4], 1: [0, 0, 4]}}
  Fall:
    seconds: 0.5
    tracks:
      - {rotation: {0: [0, 0, 0], 0.5: [-90, 0, 0]}, position: {0: [0, 0, 0], 0.5: [0, 0.2, 0]}}
chart:
  initial: Shamble
  on: {die: Fall}
  states:
    Shamble:
      when: {has_target: Chase}
    Chase:
      when: {standing: Sway}
    Sway:
      when: {has_target: Chase}
    Fall:
