components:
  Pebble:
    distance: 8
    height: 2.6
    seconds: 0.7
    clatter: {radius: 7, sound: ../sounds/clatter.sound.yaml, ripple: ripple.prefab.yaml}
  Visual: {shape: sphere, center: [0, 0.3, 0], size: 0.24, color: "#e6e9f2", glow: 0.5}
