emitters:
  - {count: 16, radius: 0.6, size: [0.3, 0.5], color: "#9a6fd0", look: soft}
