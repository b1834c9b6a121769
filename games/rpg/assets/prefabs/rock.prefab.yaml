extends: tree.prefab.yaml
name: Rock
components:
  Visual: {model: ../sprites/rock.sprite.yaml}
