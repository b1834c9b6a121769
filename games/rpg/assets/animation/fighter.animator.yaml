# Every fighter's sprite has its frames in the same order, so all share this.
parameters: {idle: bool, move: bool, wind_up: bool, strike: bool, die: bool, fly: bool}
clips:
  Idle: {seconds: 1.2, loop: true, frames: [0], tracks: [{scale: {0: 1, 0.6: {z: 0.94}}}]}
  Move: {seconds: 0.36, loop: true, frames: [1, 0], tracks: [{position: {0: 0, 0.09: {z: -0.12}}}]}
  WindUp: {seconds: 0.12, loop: true, frames: [2], tracks: [{position: {0: {x: -0.03}, 0.06: {x: 0.03}}}]}
  Strike: {seconds: 0.5, fade: 0, frames: [3, 0], tracks: [{scale: {0: 1.2, 0.15: 1}}]}
  Die: {seconds: 0.3, frames: [0], tracks: [{rotation: {0: 0, 0.3: {y: 90}}}]}
  Fly: {seconds: 0.3, loop: true, fade: 0.3, frames: [4, 5], tracks: [{position: {0: [0, 2, -1.8], 0.15: [0, 2, -2]}}]}
chart:
  when:
    idle and not fly: Idle
    move and not fly: Move
    wind_up and not fly: WindUp
    strike and not fly: Strike
    die and not fly: Die
    fly: Fly
  states: {Idle: , Move: , WindUp: , Strike: , Die: , Fly: }
