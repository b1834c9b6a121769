prefab: prefabs/zombie.prefab.yaml
fields:
  health: ZombieHealth.max
  damage: Zombie.damage
  speed: Agent.speed
  color: Visual.color
  build: Visual.size
products:
  walker: {health: 100, damage: 20, speed: 2, color: white, build: 1}
  runner: {health: 50, damage: 10, speed: 4, color: red, build: [0.78, 0.92, 0.85]}
  brute: {health: 250, damage: 50, speed: 1, color: black, build: [1.35, 1.2, 1.3]}
