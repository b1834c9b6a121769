emitters:
  - {count: 3, life: [3, 5], speed: [1, 2.5], spread: 120, size: [0.2, 0.36], growth: 1.3, gravity: 20, lands: true, color: "#9c2430d0"}
  - {count: 12, life: [0.35, 0.7], speed: [2.5, 6], spread: 100, size: [0.08, 0.16], gravity: 18, lands: true, color: "#f0433e"}
