emitters:
  - {count: 1, life: 0.45, speed: 0.4, spread: 0, size: 1.6, growth: 2.6, look: ring, flat: true, color: "#d8fff0"}
  - {count: 16, life: [0.4, 0.9], speed: [1.5, 4], spread: 25, radius: 1, drag: 2, size: [0.08, 0.18], color: "#fff6b0", glow: 0.7}
