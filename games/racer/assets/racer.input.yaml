actions:
  go: [w, up, right_trigger, pad_up]
  left: [a, left, left_stick_left, pad_left]
  right: [d, right, left_stick_right, pad_right]
  stop: [space, s, down, left_trigger, pad_b]
  turbo: [left_shift, right_shift, pad_a]
  restart: [enter, pad_start]
