emitters:
  - {count: 16, radius: 0.5, speed: [1, 3], color: "#7ee08a", glow: 1}
