extends: bike.prefab.yaml
components:
  Bike: {speed: 5}
  Visual: {color: "#19d3c9"}
