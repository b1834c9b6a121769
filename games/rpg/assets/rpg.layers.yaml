layers: [Hero, Monster, Gold]
touches:
  Gold: [Hero]
