emitters:
  - {count: 9, life: [0.8, 1.4], speed: [4, 10], spread: 40, radius: 0.3, gravity: 18, size: [0.12, 0.28], look: square, lands: true, color: "#ff4a32"}
  - {count: 7, life: [0.8, 1.4], speed: [4, 10], spread: 40, radius: 0.3, gravity: 18, size: [0.12, 0.28], look: square, lands: true}
