# It fills a block of 2.4 by 1.8 by 2.4 m.
parts:
  - {shape: rounded, center: [0, 0.1, 0], size: [2.56, 0.5, 2.56], color: "#6b7b90"}
  - {center: [0, 0.85, 0], size: [2.24, 1.3, 2.24], color: "#8f9fb0"}
  - {shape: rounded, center: [0, 1.55, 0], size: [2.5, 0.3, 2.5], color: "#b4c0c8"}
  - {shape: rounded, center: [0, 1.68, 0], size: [1.9, 0.24, 1.9], color: "#9aa9b6"}
  - {center: [0, 1.8, 0], size: [0.22, 0.08, 1.2], color: &mark "#6b7b90"}
  - {center: [0, 1.8, -0.2], size: [0.8, 0.08, 0.22], color: *mark}
  - {center: [0, 0.85, 1.12], size: [1.2, 0.5, 0.06], color: "#5a687e"}
