emitters:
  - {count: 6, life: [0.1, 0.3], spread: 60, size: [0.04, 0.08], color: "#ffd98a", glow: 1}
