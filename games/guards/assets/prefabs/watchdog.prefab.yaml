extends: walker.prefab.yaml
name: Watchdog
components:
  Watchdog:
    reach: 1.1
    search_seconds: 7
    bark: {radius: 10, sound: ../sounds/bark.sound.yaml, ripple: ripple.prefab.yaml}
  Senses: {range: 4.5, angle: 120, eye_height: 0.9, hearing: 1.5}
  Agent: {turning_speed: 420}
  Wander: {enabled: false, to_center: true, radius: 2.5, shortest_pause: 1, longest_pause: 2.5}
  Machine: {chart: watchdog, announce: true}
  Moods:
    moods:
      - {state: Idle, speed: 1.3, sign: Idle, color: "#c8f0c0", cone: "#9cf0a060"}
      - {state: Search, speed: 3, sign: "? Search", color: "#ffd94e", cone: "#ffd94e78",
         sound: ../sounds/growl.sound.yaml}
      - {state: Chase, speed: 5.8, sign: "! Chase", color: "#ff4f45", cone: "#ff4f4578"}
      - {state: Kill, speed: 0, sign: Kill, color: "#ff4f45",
         sound: ../sounds/growl.sound.yaml}
  Gait: {stride: 1.3}
  Label: {offset: [0, 2, 0]}
  Visual: {model: ../models/watchdog.model.yaml}
  Animator: {animation: ../animation/watchdog.animator.yaml}
