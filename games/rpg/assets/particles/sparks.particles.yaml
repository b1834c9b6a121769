emitters:
  - {count: 7, life: [0.15, 0.35], speed: [3, 7], spread: 50, drag: 6, size: [0.08, 0.16], look: square, color: "#fff6e0"}
