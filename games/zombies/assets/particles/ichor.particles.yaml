emitters:
  - {count: 3, life: [3, 5], speed: [1, 3], spread: 70, size: [0.2, 0.42], growth: 1.3, gravity: 20, lands: true, color: "#5f9e3ad0"}
  - {count: 10, life: [0.35, 0.7], speed: [2.5, 7], spread: 50, size: [0.08, 0.16], gravity: 18, lands: true, color: "#b4f057"}
  - {count: 2, life: 0.2, speed: [1, 2], size: 0.7, growth: 2, look: soft, color: "#c8ff70", glow: 0.5}
