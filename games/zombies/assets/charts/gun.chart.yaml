initial: Ready
states:
  Ready:
    update: fire_while_held
    when:
      Gun.rounds == 0: Empty
    on:
      reload: {to: Reloading, if: Gun.rounds < Gun.capacity and Gun.reserve > 0}
  Empty:
    enter: click
    when:
      Gun.reserve > 0: Reloading
    on:
      fire: {do: click}
  Reloading:
    enter: begin_reload
    after:
      Gun.reload_seconds: {to: Ready, do: refill}
