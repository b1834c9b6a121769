dead_zone: 0.25
actions:
  fire: [mouse_left, space, right_trigger]
  reload: [r, mouse_right, pad_x]
  restart: [enter, pad_start]
axes:
  move_x: {negative: [a, left, left_stick_left], positive: [d, right, left_stick_right]}
  move_y: {negative: [s, down, left_stick_down], positive: [w, up, left_stick_up]}
  aim_x: {negative: right_stick_left, positive: right_stick_right}
  aim_y: {negative: right_stick_down, positive: right_stick_up}
