prefab: prefabs/zombie.prefab.yaml
fields:
  health: ZombieHealth.max
  damage: Zombie.damage
  speed: Agent.speed
  color: Visual.color
products:
  walker: {health: 100, damage: 20, speed: 2, color: white}
  runner: {health: 50, damage: 10, speed: 4, color: red}
  brute: {health: 250, damage: 50, speed: 1, color: black}
