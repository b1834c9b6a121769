emitters:
  - {count: 18, life: [0.5, 0.9], speed: [2, 4.5], spread: 12, radius: 0.7, drag: 2, size: [0.1, 0.2], growth: 0.3, look: square, color: "#a6ffb4", glow: 0.7}
  - {count: 1, life: 0.5, speed: 0.3, spread: 0, size: 1, growth: 3.5, flat: true, look: ring, color: "#7ee08a", glow: 0.7}
