prefab: prefabs/pickup.prefab.yaml
fields:
  rounds: Pickup.rounds
  health: Pickup.health
  points: Pickup.points
  message: Pickup.message
  color: [Pickup.color, Visual.color]
  model: Visual.model
products:
  ammo: {rounds: 30, message: +30 rounds, color: "#62c8ff", model: models/ammo.model.yaml, weight: 1.5}
  health: {health: 30, message: +30 health, color: "#7ee08a", model: models/medkit.model.yaml}
  coin: {points: 200, message: "+200", color: "#ffcd60", model: models/coin.model.yaml}
