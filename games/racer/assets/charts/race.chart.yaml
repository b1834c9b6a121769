initial: Waiting
on:
  restart: {do: restart}
states:
  Waiting:
    when: {has_set_off: Chase}
  Chase:
    enter: Race.chasing = true
    update: keep_time
    exit: Race.chasing = false
    routine: Race.wail
    when: {has_arrived: Finished}
    on: {caught: Caught}
  Over:
    states:
      Finished: {enter: celebrate}
      Caught: {enter: arrest}
