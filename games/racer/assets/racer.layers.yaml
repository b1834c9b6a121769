layers: [Bike, Car, Barrier, Coin]
touches:
  Barrier: [Bike, Car]
  Coin: [Bike]
  Car: [Barrier]        # The navmesh keeps cars on the road, and the crowd out of each other.
