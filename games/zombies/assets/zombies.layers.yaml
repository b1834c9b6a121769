layers: [Player, Zombie, Pickup, Feet]
touches:
  Zombie: [Player]    # The navmesh keeps zombies out of walls, and the crowd out of each other.
  Pickup: [Player]
  Feet: [Default]
