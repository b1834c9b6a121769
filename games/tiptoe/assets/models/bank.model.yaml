# Its edge lies along X at the origin, and it reaches 6 m along +Z.
parts:
  - {shape: rounded, center: [0, -0.3, 3.05], size: [13, 0.6, 5.9], color: "#f5c58e"}
  - {shape: rounded, center: [0, -1, 3.05], size: [12.6, 0.9, 5.5], color: "#f58fb4"}
  - {shape: rounded, center: [0, -1.8, 3.05], size: [11, 0.9, 4.4], color: "#c96fb8"}
  - {center: [0, 0, 0.6], size: [12.4, 0.02, 0.3], color: white}
  # Lollipops.
  - {shape: cylinder, center: [-6.1, 0.65, 5.4], size: [0.12, 1.3, 0.12], color: white}
  - {shape: sphere, center: [-6.1, 1.5, 5.4], size: 0.75, color: "#ff7aa8"}
  - {shape: cylinder, center: [6.1, 0.65, 5.4], size: [0.12, 1.3, 0.12], color: white}
  - {shape: sphere, center: [6.1, 1.5, 5.4], size: 0.75, color: "#5cc8ff"}
  - {shape: cylinder, center: [-6.1, 0.4, 3.9], size: [0.12, 0.8, 0.12], color: white}
  - {shape: sphere, center: [-6.1, 1, 3.9], size: 0.75, color: "#ffd45c"}
  - {shape: cylinder, center: [6.1, 0.4, 3.9], size: [0.12, 0.8, 0.12], color: white}
  - {shape: sphere, center: [6.1, 1, 3.9], size: 0.75, color: "#8be07a"}
