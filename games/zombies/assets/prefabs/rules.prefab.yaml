name: Rules
components:
  Score: {points_per_kill: 100}
  Supplies: {kinds: ../pickups.factory.yaml, shortest_wait: 2, longest_wait: 7, radius: 5}
