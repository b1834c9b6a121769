name: Player
components:
  Player: {speed: 6, jump_speed: 9}
  Body: {gravity: 25}
  Collider: {shape: capsule, center: [0, 0.9, 0], radius: 0.4, height: 1.8}
  Visual: {shape: capsule, center: [0, 0.9, 0], size: [0.8, 1.8, 0.8], color: "#f2a23c"}
