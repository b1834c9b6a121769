objects:
  - name: Ground
    components:
      Collider: [{size: [20, 1, 20]}, {shape: sphere, radius: 2, trigger: true}]
      Obstacle: {shape: cylinder, radius: 1, height: 2}
      Link: {from: [0, 0, 0], to: [0, -2, 3], one_way: true}
  - &walker
    name: Walker
    tag: Player
    position: [0, 1, 0]
    rotation: [0, 90, 0]
    scale: 1.5
    components:
      Body: {mass: 80, step_height: 0.5}
      Collider: {shape: capsule, radius: 0.4, height: 1.8}
      Health: {max: 50}
      Senses:
      Bar:
      Lifetime: {seconds: 0.02}
    children:
      - {name: Head, active: false, components: {Label: {text: Hello}, Visual: {color: "#ff8800"}}}
  - *walker
  - {components: {Agent: {speed: 2}, Wander: {}, Camera: {follow: Walker/Head}}, outlives_scene: true}
