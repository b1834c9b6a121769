# Each has a region of its own, so they overlap freely. One that comes again starts its time afresh.
type: parallel
states:
  Stun:
    states:
      Steady:
        on: {stun: Stunned}
      Stunned:
        enter: Fighter.holds += 1
        exit: Fighter.holds -= 1
        on: {stun: Stunned}
        after: {1s: Steady}
  Freeze:
    states:
      Warm:
        on: {freeze: Frozen}
      Frozen:
        enter: Fighter.holds += 1
        exit: Fighter.holds -= 1
        on: {freeze: Frozen}
        after: {1.5s: Warm}
  Slow:
    states:
      Brisk:
        on: {slow: Slowed}
      Slowed:
        enter: Fighter.pace = 0.5
        exit: Fighter.pace = 1
        on: {slow: Slowed}
        after: {2s: Brisk}
  Confusion:
    states:
      Sane:
        on: {confuse: Confused}
      Confused:
        enter: Fighter.confused = true
        exit: Fighter.confused = false
        on: {confuse: Confused}
        after: {4s: Sane}
