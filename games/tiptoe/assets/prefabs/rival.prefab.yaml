extends: runner.prefab.yaml
components:
  Runner: {speed: 4}
  Rival: {scout: {whim: 2}}
