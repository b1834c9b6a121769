emitters:
  - {count: 14, gravity: 14, color: "#d8322e"}
