name: Tree
components:
  Collider: {center: [0, 0.75, 0], size: [0.6, 1.5, 0.4], scenery: true}
  Visual: {model: ../sprites/tree.sprite.yaml}
