initial: Grounded
states:
  Grounded:
    after: {Dragon.ground_seconds: Restless}
  Restless:
    when:
      living(self) and living(Fighter.foe): Flying
  Flying:
    animator: fly
    enter: take_off
    update: fly
    after:
      Dragon.flight_seconds: {to: Grounded, do: land}
