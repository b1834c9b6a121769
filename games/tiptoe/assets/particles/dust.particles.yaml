emitters:
  - {count: 7, life: [0.2, 0.4], speed: [1, 2.2], spread: 90, drag: 4, size: [0.2, 0.35], growth: 1.8, look: soft, color: "#ffffffc0"}
