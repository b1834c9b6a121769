parts:
  - {shape: rounded, center: [-5.3, 2.2, -3], size: [0.5, 4.4, 0.5], color: "#19d3c9"}
  - {shape: rounded, center: [5.3, 2.2, -3], size: [0.5, 4.4, 0.5], color: "#19d3c9"}
  # The banner.
  - {center: [0, 4, -3], size: [10.4, 1.1, 0.16], color: white, glow: 0.4}
  - {center: [-4.5, 3.75, -3], size: [1, 0.5, 0.2], color: "#1f1a24"}
  - {center: [-3.5, 4.25, -3], size: [1, 0.5, 0.2], color: "#1f1a24"}
  - {center: [-2.5, 3.75, -3], size: [1, 0.5, 0.2], color: "#1f1a24"}
  - {center: [-1.5, 4.25, -3], size: [1, 0.5, 0.2], color: "#1f1a24"}
  - {center: [-0.5, 3.75, -3], size: [1, 0.5, 0.2], color: "#1f1a24"}
  - {center: [0.5, 4.25, -3], size: [1, 0.5, 0.2], color: "#1f1a24"}
  - {center: [1.5, 3.75, -3], size: [1, 0.5, 0.2], color: "#1f1a24"}
  - {center: [2.5, 4.25, -3], size: [1, 0.5, 0.2], color: "#1f1a24"}
  - {center: [3.5, 3.75, -3], size: [1, 0.5, 0.2], color: "#1f1a24"}
  - {center: [4.5, 4.25, -3], size: [1, 0.5, 0.2], color: "#1f1a24"}
  # The line.
  - {center: [0, 0.01, 0], size: [9, 0.02, 1.8], color: white}
  - {center: [-4.05, 0.02, -0.45], size: [0.9, 0.02, 0.9], color: "#1f1a24"}
  - {center: [-3.15, 0.02, 0.45], size: [0.9, 0.02, 0.9], color: "#1f1a24"}
  - {center: [-2.25, 0.02, -0.45], size: [0.9, 0.02, 0.9], color: "#1f1a24"}
  - {center: [-1.35, 0.02, 0.45], size: [0.9, 0.02, 0.9], color: "#1f1a24"}
  - {center: [-0.45, 0.02, -0.45], size: [0.9, 0.02, 0.9], color: "#1f1a24"}
  - {center: [0.45, 0.02, 0.45], size: [0.9, 0.02, 0.9], color: "#1f1a24"}
  - {center: [1.35, 0.02, -0.45], size: [0.9, 0.02, 0.9], color: "#1f1a24"}
  - {center: [2.25, 0.02, 0.45], size: [0.9, 0.02, 0.9], color: "#1f1a24"}
  - {center: [3.15, 0.02, -0.45], size: [0.9, 0.02, 0.9], color: "#1f1a24"}
  - {center: [4.05, 0.02, 0.45], size: [0.9, 0.02, 0.9], color: "#1f1a24"}
