parts:
  - {center: [0.42, 0.38, 0], size: [0.08, 0.76, 0.3], color: "#e8e0dc"}
  - {center: [-0.42, 0.38, 0], size: [0.08, 0.76, 0.3], color: "#e8e0dc"}
  - {center: [0, 0.62, 0], size: [1.04, 0.36, 0.34], color: "#ff4a32", glow: 0.45}
  - {center: [0.25, 0.62, 0], size: [0.22, 0.37, 0.35], color: white, glow: 0.45}
  - {center: [-0.25, 0.62, 0], size: [0.22, 0.37, 0.35], color: white, glow: 0.45}
