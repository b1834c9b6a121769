clips:
  Spin: {seconds: 0.6, loop: true, frames: [0, 0, 1, 2, 1], tracks: [{position: {0: 0, 0.3: {z: -0.12}}}]}
chart:
  states:
    Spin:
