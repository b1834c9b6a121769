# What the letters of the field's map stand for.
fields:
  frame: Visual.frame
products:
  T: {prefab: prefabs/tree.prefab.yaml}
  A: {prefab: prefabs/tree.prefab.yaml, frame: 1}       # With apples.
  R: {prefab: prefabs/rock.prefab.yaml}
  B: {prefab: prefabs/rock.prefab.yaml, frame: 1}       # A bush.
  v: {prefab: prefabs/grass.prefab.yaml}
  d: {prefab: prefabs/grass.prefab.yaml, frame: 1}      # Daisies.
  p: {prefab: prefabs/grass.prefab.yaml, frame: 2}      # A pink.
  m: {prefab: prefabs/grass.prefab.yaml, frame: 3}      # A mushroom.
