emitters:
  - {count: 2, life: [0.5, 1.1], speed: 0, size: 1, growth: 16, look: ring, color: "#fff6e060"}
