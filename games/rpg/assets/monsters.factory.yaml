products:
  slime: prefabs/slime.prefab.yaml
  orc: prefabs/orc.prefab.yaml
  dragon: prefabs/dragon.prefab.yaml
