name: Car
layer: Car
components:
  Car: {speed: 5.5, slack: 5, eagerness: 2.5, top_speed: 11.5, reach: 1.35}
  Agent: {speed: 5, acceleration: 12, turning_speed: 150, radius: 0.6, stopping_distance: 0.2, braking: false}
  Collider: {center: [0, 0.3, 0], size: [0.7, 0.6, 1.25]}
  Visual: {model: ../models/car.model.yaml}
  Animator: {animation: ../animation/car.animator.yaml}
