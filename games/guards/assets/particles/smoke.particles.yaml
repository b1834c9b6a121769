emitters:
  - {count: 22, life: [0.4, 0.7], speed: [1.5, 3.5], spread: 180, size: [0.5, 0.9], growth: 1.7, radius: 0.4, drag: 4,
     color: "#e8ecffc0", look: soft}
