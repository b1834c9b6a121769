extends: purse.prefab.yaml
name: Robe
components:
  Pickup: {kind: disguise, message: Dressed as a Crane}
  Collider: {radius: 1.2}
  Visual: {model: ../models/robe.model.yaml}
  Label: {text: A Crane's robe, offset: [0, 3, 0], size: 15, color: "#ffcd60"}
