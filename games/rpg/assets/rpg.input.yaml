dead_zone: 0.25
actions:
  attack: [space, j, pad_a]
  potion: [e, k, pad_x]
  horn: [q, l, pad_y]
  restart: [enter, pad_start]
axes:
  move_x: {negative: [a, left, left_stick_left, pad_left], positive: [d, right, left_stick_right, pad_right]}
  move_y: {negative: [s, down, left_stick_down, pad_down], positive: [w, up, left_stick_up, pad_up]}
