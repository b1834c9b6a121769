emitters:
  - {count: 14, life: [0.25, 0.5], speed: [4, 10], spread: 35, size: [0.08, 0.18], glow: 1, color: "#ffd45c"}
