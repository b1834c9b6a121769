emitters:
  - {count: 7, life: [0.7, 1.2], speed: [1, 2.5], spread: 50, radius: 0.5, drag: 2, size: [0.9, 1.4], growth: 1.8, look: soft, color: "#a66cf0c0", glow: 0.4}
  - {count: 10, life: [0.8, 1.4], speed: [4, 7], spread: 35, radius: 0.4, size: [0.1, 0.2], gravity: 18, lands: true, look: square, color: "#54424a"}
  - {count: 1, life: 0.6, speed: 0.3, spread: 0, size: 1.5, growth: 3, flat: true, look: ring, color: "#c08cff", glow: 0.8}
