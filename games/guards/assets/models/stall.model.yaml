parts:
  - {center: [0, 0.6, 0], size: [3, 1.2, 1.3], color: "#6b4630"}
  - {center: [1.45, 1.15, -0.55], size: [0.12, 2.3, 0.12], color: "#3a2a22"}
  - {center: [-1.45, 1.15, -0.55], size: [0.12, 2.3, 0.12], color: "#3a2a22"}
  # The awning.
  - {center: [-1.36, 2.35, -0.45], size: [0.68, 0.06, 1.3], rotation: [14, 0, 0], tinted: true}
  - {center: [-0.68, 2.35, -0.45], size: [0.68, 0.06, 1.3], rotation: [14, 0, 0], color: "#f4f1e8"}
  - {center: [0, 2.35, -0.45], size: [0.68, 0.06, 1.3], rotation: [14, 0, 0], tinted: true}
  - {center: [0.68, 2.35, -0.45], size: [0.68, 0.06, 1.3], rotation: [14, 0, 0], color: "#f4f1e8"}
  - {center: [1.36, 2.35, -0.45], size: [0.68, 0.06, 1.3], rotation: [14, 0, 0], tinted: true}
  # Wares.
  - {shape: sphere, center: [-1.1, 1.32, 0.35], size: [0.38, 0.32, 0.38], color: "#f08a3c"}
  - {shape: sphere, center: [-0.66, 1.32, 0.35], size: [0.38, 0.32, 0.38], color: "#f08a3c"}
  - {shape: sphere, center: [-0.22, 1.32, 0.35], size: [0.38, 0.32, 0.38], color: "#8fc06c"}
  - {shape: sphere, center: [0.22, 1.32, 0.35], size: [0.38, 0.32, 0.38], color: "#8fc06c"}
  - {shape: sphere, center: [0.66, 1.32, 0.35], size: [0.38, 0.32, 0.38], color: "#e8455a"}
  - {shape: sphere, center: [1.1, 1.32, 0.35], size: [0.38, 0.32, 0.38], color: "#f0d060"}
