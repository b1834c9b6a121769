# The auto-battle. It runs alone too, since it knows nothing of conditions.
initial: Idle
on: {died: Die}
states:
  Idle:
    animator: idle
    when: {in_reach: Attack, too_far: Move}
  Move:
    animator: move
    update: approach
    exit: halt
    when: {in_reach: Attack, not too_far: Idle}
  Attack:
    when: {not living(Fighter.foe): Idle}
    states:
      WindUp:
        animator: wind_up
        after:
          Fighter.wind_up_seconds: {to: Recovery, if: living(Fighter.foe), do: emit(struck)}
      Recovery:
        animator: strike
        after: {Fighter.recovery_seconds: Idle}
  Die:
    animator: die
