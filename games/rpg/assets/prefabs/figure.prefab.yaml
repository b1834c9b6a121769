# What everyone on the field has. Figures never turn: their sprites are mirrored.
components:
  Vitals:
    number_color: "#d81e3c"
    hit_sound: ../sounds/hurt.sound.yaml
    death_sound: ../sounds/fall.sound.yaml
    sparks: ../particles/sparks.particles.yaml
  Agent: {radius: 0.35, acceleration: 40, turning_speed: 0, braking: false}
  Collider: {shape: sphere, radius: 0.35}
children:
  - name: Shadow
    position: [0, -0.1, 0]
    components:
      Visual: {model: ../sprites/shadow.sprite.yaml}
