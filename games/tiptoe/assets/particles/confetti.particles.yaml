emitters:
  - {count: 30, life: [1.4, 2.6], speed: [6, 13], spread: 35, gravity: 7, drag: 1.8, size: [0.1, 0.2], look: square, lands: true, color: "#ff5c8a"}
  - {count: 30, life: [1.4, 2.6], speed: [6, 13], spread: 35, gravity: 7, drag: 1.8, size: [0.1, 0.2], look: square, lands: true, color: "#ffd45c"}
  - {count: 30, life: [1.4, 2.6], speed: [6, 13], spread: 35, gravity: 7, drag: 1.8, size: [0.1, 0.2], look: square, lands: true, color: "#38b6ff"}
