parts:
  - {shape: cylinder, center: [0, 0.55, 0], size: [1.9, 1.1, 1.9], color: "#b8924e"}
  - {shape: cone, center: [0, 1.6, 0], size: [2.15, 1.1, 2.15], color: "#d2ab62"}
  - {shape: cylinder, center: [0, 2.15, 0], size: [0.14, 0.4, 0.14], color: "#6b4630"}
