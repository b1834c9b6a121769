emitters:
  - {count: 5, life: [0.04, 0.08], spread: 15, size: [0.2, 0.35], color: "#ffd98a", glow: 1}
