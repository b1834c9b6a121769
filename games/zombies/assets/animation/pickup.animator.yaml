# One clip for a pickup's whole life: it pops up, spins and bobs, and throbs to warn that it is about to go.
clips:
  Waiting:
    seconds: 5
    tracks:
      - scale: {0: 0, 0.18: 1.25, 0.3: 1, 3.6: 1, 3.8: 0.7, 4: 1, 4.2: 0.7, 4.4: 1, 4.55: 0.7, 4.7: 1, 5: 0}
      - {part: item, ease: linear, rotation: {0: {x: -25}, 5: [-25, 900, 0]}}
      - {part: item, position: {0: 0, 0.6: {y: 0.25}, 1.3: 0, 2: {y: 0.25}, 2.7: 0, 3.4: {y: 0.25}, 4.1: 0}}
chart:
  states:
    Waiting:
