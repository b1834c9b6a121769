emitters:
  - {count: 20, life: [0.4, 0.9], speed: [2, 5], spread: 70, size: [0.08, 0.18], gravity: 8, color: "#ffd866", glow: 1}
