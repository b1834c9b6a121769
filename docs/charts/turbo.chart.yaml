initial: Available
states:
  Available:
    on: {turbo: Active}
  Active:
    enter: Car.speed = 10
    exit: Car.speed = 5
    after: {10s: Cooldown}
  Cooldown:
    after: {5s: Available}
