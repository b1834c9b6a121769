dead_zone: 0.2
actions:
  run: [left_shift, right_shift, right_trigger]
  hold_up: [e, pad_a]
  strike: [space, pad_x]
  throw: [f, pad_b]
  change: [q, pad_y]
  restart: [enter, pad_start]
axes:
  move_x: {negative: [a, left, left_stick_left, pad_left], positive: [d, right, left_stick_right, pad_right]}
  move_y: {negative: [s, down, left_stick_down, pad_down], positive: [w, up, left_stick_up, pad_up]}
