extends: monster.prefab.yaml
name: Dragon
components:
  Dragon:
    damage: 150
    ground_seconds: 6
    flight_seconds: 1.5
    landing_radius: 2
    landing_shove: 1
    mark: mark.prefab.yaml
    fire: ../particles/fire.particles.yaml
    dust: ../particles/smoke.particles.yaml
    fire_sound: ../sounds/fire.sound.yaml
    wing_sound: ../sounds/wings.sound.yaml
    landing_sound: ../sounds/drums.sound.yaml
  Fighter: {sight: 30, reach: 2.4, speed: 1.8, wind_up_seconds: 0.9, recovery_seconds: 1.1}
  Vitals: {max: 1500}
  Loot: {amount: 40}
  Machine: {chart: ../charts/dragon.chart.yaml}
  Agent: {radius: 0.7}
  Collider: {radius: 0.7}
  Visual: {model: ../sprites/dragon.sprite.yaml, size: 1.333}
  Bar: {width: 1.8}
overrides:
  Shadow: {scale: [2.667, 1, 2.667]}
  Badge: {position: {z: -2.3}}
