parameters: {pace: float, rising: bool, hovering: bool, falling: bool}
clips:
  Stand:
    seconds: 1.4
    loop: true
    tracks:
      - {part: body, scale: {0: 1, 0.7: [1.03, 0.96, 1.03]}}
  Run:
    seconds: 0.36
    loop: true
    fade: 0.08
    tracks:
      - part: body
        rotation: {0: [10, 0, 6], 0.18: [10, 0, -6]}
        position: {0: 0, 0.09: {y: 0.08}, 0.18: 0, 0.27: {y: 0.08}}
      - {part: left_foot, rotation: {0: {x: 50}, 0.18: {x: -50}}}
      - {part: right_foot, rotation: {0: {x: -50}, 0.18: {x: 50}}}
      - {part: left_arm, rotation: {0: [-55, 0, 20], 0.18: [55, 0, 20]}}
      - {part: right_arm, rotation: {0: [55, 0, -20], 0.18: [-55, 0, -20]}}
  Rise:
    seconds: 0.3
    fade: 0.04
    tracks:
      - {part: body, scale: {0: [0.85, 1.2, 0.85], 0.3: 1}}
  Hover:
    seconds: 0.12
    loop: true
    fade: 0.04
    tracks:
      - {part: left_arm, rotation: {0: {z: 50}, 0.06: {z: 130}}}
      - {part: right_arm, rotation: {0: {z: -50}, 0.06: {z: -130}}}
  Fall:
    seconds: 0.3
    loop: true
    tracks:
      - {part: left_arm, rotation: {0: {z: 130}, 0.15: {z: 160}}}
      - {part: right_arm, rotation: {0: {z: -160}, 0.15: {z: -130}}}
chart:
  when:
    rising: Rise
    hovering: Hover
    falling: Fall
    not (rising or hovering or falling): OnFoot
  states:
    OnFoot:
      states:
        Stand: {when: {pace > 0.15: Run}}
        Run: {when: {pace <= 0.15: Stand}}
    Rise:
    Hover:
    Fall:
