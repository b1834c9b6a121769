parameters: {hold: trigger, fall: trigger}
clips:
  Hold:
    seconds: 0.3
    fade: 0
    tracks:
      - scale: {0: 1, 0.08: [0.9, 1, 0.9], 0.2: [1.04, 1, 1.04], 0.3: 1}
  # The shake is only drawn. The drop moves the object, with its collider and whoever stands on it.
  Fall:
    seconds: 1.2
    fade: 0
    tracks:
      - rotation: {0: 0, 0.05: [4, 3, -5], 0.1: [-4, -3, 5], 0.15: [5, 2, 4], 0.2: [-5, -2, -4], 0.3: 0, 1.2: [25, 30, 15]}
        scale: {0: 1, 0.8: 1, 1.2: 0.05}
      - object: .
        position: {0: 0, 0.25: 0, 0.5: {y: -1.1}, 0.8: {y: -4.8}, 1.2: {y: -13}}
chart:
  states:
    Rest:
      on: {hold: Hold, fall: Fall}
    Hold:
    Fall:
