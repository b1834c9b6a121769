name: Camera
components:
  Camera: {offset: [0, 19, 13], field_of_view: 42, cutaway: 8}
