parts:
  - {name: bars, center: [0, 1.2, 0], size: [4, 2.4, 0.2], color: "#c0683c"}
