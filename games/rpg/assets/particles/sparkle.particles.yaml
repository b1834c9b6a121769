emitters:
  - {count: 18, life: [0.4, 0.8], speed: [1, 3], spread: 90, drag: 2, size: [0.12, 0.2], look: square, color: "#ffb4d8"}
