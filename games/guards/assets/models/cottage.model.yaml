parts:
  # Footing, walls and posts.
  - {center: [0, 0.18, 0], size: [6.4, 0.36, 4.4], color: "#9a9ba6"}
  - {center: [0, 1.15, 0], size: [6, 2.3, 4], color: "#d9b98a"}
  - {center: [-3, 1.15, 2], size: [0.24, 2.3, 0.24], color: "#6b4630"}
  - {center: [-1, 1.15, 2], size: [0.24, 2.3, 0.24], color: "#6b4630"}
  - {center: [1, 1.15, 2], size: [0.24, 2.3, 0.24], color: "#6b4630"}
  - {center: [3, 1.15, 2], size: [0.24, 2.3, 0.24], color: "#6b4630"}
  # Paper doors, lit from within.
  - {center: [-2, 1.3, 2.02], size: [1.15, 0.85, 0.06], color: "#ffc873", glow: 0.9}
  - {center: [-2, 1.3, 2.06], size: [0.06, 0.85, 0.04], color: "#3a2a22"}
  - {center: [-2, 1.3, 2.06], size: [1.15, 0.06, 0.04], color: "#3a2a22"}
  - {center: [0, 1.15, 2.02], size: [1.15, 1.6, 0.06], color: "#ffc873", glow: 0.9}
  - {center: [0, 1.15, 2.06], size: [0.06, 1.6, 0.04], color: "#3a2a22"}
  - {center: [0, 1.15, 2.06], size: [1.15, 0.06, 0.04], color: "#3a2a22"}
  - {center: [2, 1.3, 2.02], size: [1.15, 0.85, 0.06], color: "#ffc873", glow: 0.9}
  - {center: [2, 1.3, 2.06], size: [0.06, 0.85, 0.04], color: "#3a2a22"}
  - {center: [2, 1.3, 2.06], size: [1.15, 0.06, 0.04], color: "#3a2a22"}
  # Thatch, roped down.
  - {shape: rounded, center: [0, 2.5, 0], size: [6.9, 0.55, 4.8], color: "#b8924e"}
  - {shape: sphere, center: [0, 2.7, 0], size: [6.9, 2.1, 4.8], color: "#d2ab62"}
  - {shape: sphere, center: [-1.8, 2.7, 0], size: [0.14, 1.86, 4.21], color: "#8a6a38"}
  - {shape: sphere, center: [0, 2.7, 0], size: [0.14, 2.16, 4.9], color: "#8a6a38"}
  - {shape: sphere, center: [1.8, 2.7, 0], size: [0.14, 1.86, 4.21], color: "#8a6a38"}
  - {shape: sphere, center: [1, 3.55, 1.1], size: [0.5, 0.42, 0.5], color: "#e9edc9"}
