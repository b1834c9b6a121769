emitters:
  - {count: 30, life: [0.3, 0.55], speed: [4, 11], spread: 16, drag: 3, size: [0.2, 0.4], look: square, color: "#ffd84a", end_color: "#e8484a00"}
