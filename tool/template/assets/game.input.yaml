actions:
  jump: [space, pad_a]
axes:
  right: {negative: [a, left, left_stick_left], positive: [d, right, left_stick_right]}
  down: {negative: [w, up, left_stick_up], positive: [s, down, left_stick_down]}
