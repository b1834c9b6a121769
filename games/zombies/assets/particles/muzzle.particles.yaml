emitters:
  - {count: 1, life: 0.08, speed: 0, size: 3.2, flat: true, look: soft, color: "#ffa84080", glow: 1}
  - {count: 4, life: [0.05, 0.08], speed: [5, 12], spread: 14, size: [0.18, 0.3], growth: 0.4, stretch: 0.04, color: "#fff3c4", end_color: "#ff903000", glow: 0.8}
  - {count: 1, life: 1.6, speed: [2, 3.5], spread: 180, size: 0.09, gravity: 16, lands: true, look: square, color: "#f2c45c"}   # The spent case.
