extends: lane.prefab.yaml
components:
  Visual: {center: [0, 0.01, 0], size: [1, 0.02, 1], color: "#b3a696", pattern: tiles, pattern_size: 1.25}
