emitters:
  - {count: 1, life: [0.4, 0.7], speed: [0.5, 1.2], spread: 25, gravity: -1, size: [0.15, 0.25], growth: 3, look: soft, color: "#e8dce490"}
