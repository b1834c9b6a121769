emitters:
  - {count: 5, life: [0.15, 0.35], speed: [0, 3], spread: 12, radius: 0.12, size: [0.35, 0.6], growth: 0.3, look: soft, glow: 0.8, color: "#ffd060", end_color: "#ff402000"}
  - {count: 3, life: [0.2, 0.5], speed: [1, 5], spread: 40, size: [0.04, 0.07], stretch: 0.04, glow: 1, color: "#ffe9a8"}
