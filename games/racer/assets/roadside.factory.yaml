prefab: prefabs/roadside.prefab.yaml
fields:
  model: Visual.model
  size: Visual.size
products:
  cactus: {size: 1}
  small_cactus: {size: [-0.7, 0.65, 0.7]}
  rocks: {model: models/rocks.model.yaml, size: 1}
  pebbles: {model: models/rocks.model.yaml, size: [-0.4, 0.35, 0.4], weight: 2}
  scrub: {model: models/scrub.model.yaml, weight: 2}
