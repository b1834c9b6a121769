emitters:
  - {count: 16, life: [0.4, 0.7], speed: [2, 5], spread: 90, drag: 4, size: [0.4, 0.7], growth: 0.2, color: "#f4ecdc"}
