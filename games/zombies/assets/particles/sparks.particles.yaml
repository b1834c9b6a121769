emitters:
  - {count: 7, life: [0.12, 0.3], speed: [4, 10], spread: 70, size: 0.05, gravity: 16, stretch: 0.035, color: "#ffe9b0", end_color: "#ff803000", glow: 0.8}
  - {count: 2, life: [0.3, 0.5], speed: [0.8, 1.6], drag: 3, size: 0.5, growth: 2.4, look: soft, color: "#d8d0dcb0"}
