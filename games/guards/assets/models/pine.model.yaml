parts:
  - {shape: cylinder, center: [0, 0.6, 0], size: [0.45, 1.2, 0.45], color: "#3a2a22"}
  - {shape: cone, center: [0, 1.7, 0], size: [3, 1.9, 3], color: "#2c6655"}
  - {shape: cone, center: [0, 2.7, 0], size: [2.3, 1.9, 2.3], color: "#357562"}
  - {shape: cone, center: [0, 3.6, 0], size: [1.5, 1.9, 1.5], color: "#40866e"}
