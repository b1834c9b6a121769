name: Gate
components:
  Gate: {bars: Bars, shut_seconds: 5, open_seconds: 12, travel_seconds: 0.8, drop: 2.45, sound: ../sounds/gate.sound.yaml}
  Obstacle: {center: [0, 1.2, 0], size: [4, 2.4, 0.4]}
children:
  - name: Bars
    components:
      Collider: {center: [0, 1.2, 0], size: [4, 2.4, 0.3]}
      Body: {kinematic: true}
      Visual: {model: ../models/gate.model.yaml}
