emitters:
  - {count: 14, life: [0.3, 0.6], speed: [2, 4], spread: 80, radius: 0.4, drag: 4, size: [0.4, 0.7], growth: 1.6, look: soft}
