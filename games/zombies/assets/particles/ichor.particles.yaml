emitters:
  - {count: 12, gravity: 14, color: "#9be04a"}
