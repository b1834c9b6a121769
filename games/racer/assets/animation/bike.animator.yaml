parameters: {parked: bool, tucked: bool, lean: float}
clips:
  Parked:
    seconds: 0.16
    loop: true
    tracks:
      - {rotation: {0: {z: -7}, 0.08: {z: -6}}}
      - {part: rider, rotation: {0: {x: -12}}}
  Tucked:
    seconds: 0.3
    loop: true
    tracks:
      - {part: rider, rotation: {0: {x: 20}, 0.15: {x: 23}}}
  Left:
    seconds: 1
    tracks:
      - {rotation: {0: [0, 12, -24]}}
  Right:
    seconds: 1
    tracks:
      - {rotation: {0: [0, -12, 24]}}
chart:
  when:
    parked: Parked
    tucked: Tucked
    lean < 0: Left
    lean > 0: Right
  states:
    Parked:
    Tucked:
    Left:
    Right:
