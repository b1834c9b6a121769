parameters: {idle: bool, move: bool, attack: bool, die: bool}
clips:
  Idle: {seconds: 1.2, loop: true, frames: [0], tracks: [{scale: {0: 1, 0.6: {z: 0.95}}}]}
  Move: {seconds: 0.26, loop: true, frames: [1, 0], tracks: [{position: {0: 0, 0.07: {z: -0.1}}}]}
  Attack: {seconds: 0.35, loop: true, in_step: true, frames: [3, 3, 3, 0, 2]}
  Die: {seconds: 0.3, frames: [0], tracks: [{rotation: {0: 0, 0.3: {y: 90}}}]}
chart:
  when: {idle: Idle, move: Move, attack: Attack, die: Die}
  states: {Idle: , Move: , Attack: , Die: }
