parameters: {has_target: bool, standing: bool, die: trigger}
clips:
  Rise:
    seconds: 0.45
    tracks:
      - {position: {0: {y: -1.8}, 0.45: 0}}
      - {part: left_arm, rotation: {0: {x: -80}}}
      - {part: right_arm, rotation: {0: {x: -65}}}
  Shamble:
    seconds: 1.1
    loop: true
    fade: 0.3
    tracks:
      - {part: left_leg, rotation: {0: {x: 24}, 0.55: {x: -24}}}
      - {part: right_leg, rotation: {0: {x: -24}, 0.55: {x: 24}}}
      - {part: body, rotation: {0: [10, 6, -6], 0.55: [10, -6, 6]}}
      - {part: head, rotation: {0.2: [14, 0, 16], 0.75: [18, 0, 4]}}
      - {part: left_arm, rotation: {0: {x: 50}, 0.55: {x: 74}}}
      - {part: right_arm, rotation: {0: {x: 72}, 0.55: {x: 54}}}
  Chase:
    seconds: 0.7
    loop: true
    fade: 0.25
    tracks:
      - {position: {0: 0, 0.175: {y: 0.07}, 0.35: 0, 0.525: {y: 0.05}}}
      - {part: left_leg, rotation: {0: {x: 36}, 0.35: {x: -36}}}
      - {part: right_leg, rotation: {0: {x: -36}, 0.35: {x: 36}}}
      - {part: body, rotation: {0: [12, 9, -6], 0.35: [12, -9, 6]}}
      - {part: head, rotation: {0.1: [-22, 0, 12], 0.45: [-16, 0, -4]}}
      - {part: left_arm, rotation: {0.1: [-22, -6, 0], 0.45: [-2, -6, 0]}}
      - {part: right_arm, rotation: {0.1: [-4, 6, 0], 0.45: [-24, 6, 0]}}
  Sway:
    seconds: 2.4
    loop: true
    fade: 0.5
    tracks:
      - {part: body, rotation: {0: [6, 0, -5], 1.2: [6, 0, 5]}}
      - {part: head, rotation: {0.3: [16, 20, -8], 1.5: [16, -20, 8]}}
      - {part: left_arm, rotation: {0: {x: 72}}}
      - {part: right_arm, rotation: {0: {x: 76}}}
  Fall:                 # It lies for a while, and has sunk by the time that it is removed.
    seconds: 10
    fade: 0.08
    tracks:
      - rotation: {0: 0, 0.32: {x: -90}, 0.42: {x: -83}, 0.54: {x: -90}}
        position: {0: 0, 0.14: [0, 0.4, 0], 0.32: [0, 0.2, 0], 8: [0, 0.2, 0], 10: [0, -0.7, 0]}
      - {part: head, rotation: {0: {x: 25}, 0.5: {y: 75}}}
      - {part: left_arm, rotation: {0: {x: -40}, 0.55: [-30, 95, 0]}}
      - {part: right_arm, rotation: {0: {x: -30}, 0.48: [25, -90, 0]}}
      - {part: left_leg, rotation: {0: 0, 0.3: [-35, 0, 10], 0.6: {z: 16}}}
      - {part: right_leg, rotation: {0: 0, 0.25: [-20, 0, -6], 0.5: {z: -9}}}
chart:
  initial: Rise
  on: {die: Fall}
  states:
    Rise:
      after: {0.45s: Shamble}
    Shamble:
      when: {has_target: Chase}
    Chase:
      when: {standing: Sway}
    Sway:
      when: {has_target: Chase}
    Fall:
