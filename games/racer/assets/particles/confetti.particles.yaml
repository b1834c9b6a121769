emitters:
  - {count: 50, life: [2, 3.5], speed: [7, 16], spread: 45, gravity: 6, drag: 2, size: [0.1, 0.2], look: square, lands: true, color: "#19d3c9"}
  - {count: 50, life: [2, 3.5], speed: [7, 16], spread: 45, gravity: 6, drag: 2, size: [0.1, 0.2], look: square, lands: true, color: "#ffc846"}
  - {count: 50, life: [2, 3.5], speed: [7, 16], spread: 45, gravity: 6, drag: 2, size: [0.1, 0.2], look: square, lands: true, color: "#fff6e2"}
