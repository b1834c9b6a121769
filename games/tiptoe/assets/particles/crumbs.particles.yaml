emitters:
  - {count: 18, life: [0.6, 1.1], speed: [2, 5], spread: 55, radius: 1.1, gravity: 16, size: [0.12, 0.28], look: square, color: "#f2688a"}
