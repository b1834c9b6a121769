parts:
  - {name: body, shape: capsule, center: [0, 0.62, 0], size: [0.48, 1.15, 0.5], rotation: [90, 0, 0], color: "#c9975a"}
  - {shape: rounded, center: [0, 0.92, 0.6], size: [0.44, 0.4, 0.42], color: "#c9975a"}
  - {shape: rounded, center: [0, 0.84, 0.88], size: [0.22, 0.2, 0.28], color: "#f3e6cf"}
  - {shape: sphere, center: [0, 0.9, 1.03], size: 0.1, color: "#1c1a22"}
  - {shape: cone, center: [0.15, 1.2, 0.52], size: [0.17, 0.24, 0.12], color: "#3a2a22"}
  - {shape: cone, center: [-0.15, 1.2, 0.52], size: [0.17, 0.24, 0.12], color: "#3a2a22"}
  - {shape: cylinder, center: [0, 0.76, 0.4], size: [0.52, 0.1, 0.52], rotation: [55, 0, 0], color: "#e0392f"}
  - {name: tail, pivot: [0, 0.75, -0.5], shape: capsule, center: [0, 0.98, -0.58], size: [0.15, 0.5, 0.15],
     rotation: [-20, 0, 0], color: "#f3e6cf"}
  - {name: left_fore, pivot: [0.15, 0.5, 0.34], center: [0.15, 0.25, 0.34], size: [0.13, 0.5, 0.14], color: "#c9975a"}
  - {name: left_hind, pivot: [0.15, 0.5, -0.36], center: [0.15, 0.25, -0.36], size: [0.13, 0.5, 0.14], color: "#c9975a"}
  - {name: right_fore, pivot: [-0.15, 0.5, 0.34], center: [-0.15, 0.25, 0.34],
     size: [0.13, 0.5, 0.14], color: "#c9975a"}
  - {name: right_hind, pivot: [-0.15, 0.5, -0.36], center: [-0.15, 0.25, -0.36],
     size: [0.13, 0.5, 0.14], color: "#c9975a"}
