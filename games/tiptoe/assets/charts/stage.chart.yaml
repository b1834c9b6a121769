initial: Countdown
on:
  restart: {to: Countdown, reenter: true}
states:
  Countdown:
    enter: set_up
    routine: Stage.count_down
    after:
      Stage.countdown_seconds: Racing
  Racing:
    enter: let_them_go
    on: {finished: Results}
  Results:
    enter: score
