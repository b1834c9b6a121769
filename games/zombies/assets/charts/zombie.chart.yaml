initial: Alive
states:
  Alive:
    routine: Zombie.hunt
    on: {died: Dead}
    initial: Rising
    states:
      Rising:
        on: {found: Chasing, lost: Roaming}
      Roaming:
        routine: Zombie.roam
        on: {found: Chasing}
      Chasing:
        animator: has_target
        on: {lost: Standing}
      Standing:
        enter: agent_cancel()
        animator: standing
        on: {found: Chasing}
  Dead:
