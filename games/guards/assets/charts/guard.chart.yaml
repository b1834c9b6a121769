# Caution and Evasion both search round Wander.center. They differ in haste, and in where they lead.
initial: Idle
on:
  held_up hit: HoldUp
states:
  Idle:
    routine: Patrol.run
    when:
      Senses.sees_target: Alert
    on:
      glimpsed heard: {to: Caution, do: Wander.center = event.point}
      called: {to: Evasion, do: Wander.center = event.point}

  Caution:
    routine: Wander.run
    when:
      Senses.sees_target: Alert
    on:
      glimpsed heard: {to: Caution, do: Wander.center = event.point}
      called: {to: Evasion, do: Wander.center = event.point}
    after:
      Guard.caution_seconds: Idle

  Alert:
    enter: agent_follow(Senses.target)
    routine: Guard.call_for_help
    update: seize_within_reach
    exit: agent_cancel()
    when:
      not Senses.sees_target: {to: Evasion, do: Wander.center = Senses.last_seen}

  Evasion:
    routine: Wander.run
    when:
      Senses.sees_target: Alert
    on:
      glimpsed heard called: {to: Evasion, do: Wander.center = event.point}
    after:
      Guard.evasion_seconds: Caution

  HoldUp:
    animator: hands_up
    after:
      Guard.hold_up_seconds: {to: Caution, do: Wander.center = position(self)}
