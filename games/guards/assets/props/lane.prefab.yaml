# A square metre of trodden earth. Scale it to size.
components:
  Visual: {center: [0, 0.005, 0], size: [1, 0.01, 1], color: "#a8946f", shadow: false}
