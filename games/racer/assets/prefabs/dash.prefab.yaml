name: Dash
components:
  Visual: {size: [0.14, 0.02, 1.8], color: "#ffc846", shadow: false}
