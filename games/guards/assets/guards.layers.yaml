layers: [Thief, Folk, Pickup]
touches:
  Folk: [Thief]    # The navmesh keeps guards, dogs and villagers out of walls, and the crowd out of each other.
  Pickup: [Thief]
