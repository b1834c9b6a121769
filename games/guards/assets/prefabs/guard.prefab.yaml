extends: walker.prefab.yaml
name: Guard
components:
  Guard: {reach: 1.1, call_radius: 16, call_seconds: 2, caution_seconds: 9, evasion_seconds: 6, hold_up_seconds: 7}
  Senses: {range: 6.5, glimpse_range: 10.5, angle: 80}
  Agent: {acceleration: 8}    # Slow off the mark, which gives the thief a moment.
  Patrol: {automatic: false, starts_anywhere: true}
  Wander: {automatic: false, to_center: true, radius: 3, shortest_pause: 0.9, longest_pause: 1.6}
  Machine: {chart: ../charts/guard.chart.yaml, announce: true}
  Moods:
    moods:
      - {state: Idle, speed: 1.7, sign: Idle, color: "#c8f0c0", cone: "#9cf0a060"}
      - {state: Caution, speed: 2.1, sign: "? Caution", color: "#ffd94e", cone: "#ffd94e78",
         sound: ../sounds/puzzled.sound.yaml}
      - {state: Alert, speed: 4.7, sign: "! Alert", color: "#ff4f45", cone: "#ff4f4578",
         sound: ../sounds/alert.sound.yaml}
      - {state: Evasion, speed: 3.8, sign: "?! Evasion", color: "#ff9a3c", cone: "#ff9a3c78"}
      - {state: HoldUp, speed: 0, sign: HoldUp, color: "#8fb8ff",
         sound: ../sounds/gulp.sound.yaml}
  Visual: {model: ../models/guard.model.yaml}
