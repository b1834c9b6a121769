prefab: prefabs/drifter.prefab.yaml
fields:
  model: Visual.model
  color: Visual.color
  size: Visual.size
products:
  cloud: {color: white, size: 1.2, weight: 4}
  large_cloud: {color: "#ffe9f4", size: [-2, 1.7, 2], weight: 3}
  pink_balloon: {model: models/balloon.model.yaml, color: "#ff7aa8"}
  yellow_balloon: {model: models/balloon.model.yaml, color: "#ffd45c"}
