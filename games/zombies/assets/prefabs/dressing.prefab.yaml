# What is only there to be looked at: the wood around the stage, its lanterns and its weeds.
name: Dressing
components:
  Visual: {center: [0, -0.7, 0], size: [130, 1, 110], color: "#4a6b52", shadow: false}
children:
  - name: Lanterns
    components:
      Visual:
        - {model: ../models/lantern.model.yaml, center: [-24.5, 3.9, -20.5]}
        - {model: ../models/lantern.model.yaml, center: [-8, 3.9, -20.5]}
        - {model: ../models/lantern.model.yaml, center: [8, 3.9, -20.5]}
        - {model: ../models/lantern.model.yaml, center: [24.5, 3.9, -20.5]}
        - {model: ../models/lantern.model.yaml, center: [-24.5, 3.9, -6]}
        - {model: ../models/lantern.model.yaml, center: [24.5, 3.9, -6]}
        - {model: ../models/lantern.model.yaml, center: [-24.5, 3.9, 8]}
        - {model: ../models/lantern.model.yaml, center: [24.5, 3.9, 8]}
        - {model: ../models/lantern.model.yaml, center: [-12, 1.8, 20.5]}
        - {model: ../models/lantern.model.yaml, center: [0, 1.8, 20.5]}
        - {model: ../models/lantern.model.yaml, center: [12, 1.8, 20.5]}
        - {model: ../models/lantern.model.yaml, center: [13.4, 2.4, -12]}
        - {model: ../models/lantern.model.yaml, center: [18.6, 2.4, -12]}

  - name: Pines
    components:
      Visual:
        - {model: ../models/pine.model.yaml, center: [-29.8, -0.2, -26.7], size: 1.1}
        - {model: ../models/pine.model.yaml, center: [-24.4, -0.2, -27.3], size: 1.2}
        - {model: ../models/pine.model.yaml, center: [-19.5, -0.2, -27.3], size: 1.3}
        - {model: ../models/pine.model.yaml, center: [-15.9, -0.2, -25.9], size: 1}
        - {model: ../models/pine.model.yaml, center: [-9.1, -0.2, -26.4], size: 1.4}
        - {model: ../models/pine.model.yaml, center: [-4.2, -0.2, -24.8], size: 1}
        - {model: ../models/pine.model.yaml, center: [-0.1, -0.2, -25.2], size: 1.3}
        - {model: ../models/pine.model.yaml, center: [5.1, -0.2, -26.2], size: 1.4}
        - {model: ../models/pine.model.yaml, center: [9, -0.2, -25.2], size: 1}
        - {model: ../models/pine.model.yaml, center: [14.6, -0.2, -27.2], size: 1.4}
        - {model: ../models/pine.model.yaml, center: [20.5, -0.2, -25], size: 1.2}
        - {model: ../models/pine.model.yaml, center: [25.6, -0.2, -24.9], size: 1.3}
        - {model: ../models/pine.model.yaml, center: [30.2, -0.2, -24.9], size: 1}
        - {model: ../models/pine.model.yaml, center: [-28.5, -0.2, -19], size: 1}
        - {model: ../models/pine.model.yaml, center: [-34.3, -0.2, -15], size: 1.1}
        - {model: ../models/pine.model.yaml, center: [-28.8, -0.2, -11], size: 1.4}
        - {model: ../models/pine.model.yaml, center: [-33.3, -0.2, -7], size: 1.1}
        - {model: ../models/pine.model.yaml, center: [-30, -0.2, -3], size: 1.3}
        - {model: ../models/pine.model.yaml, center: [-34.3, -0.2, 1], size: 1.4}
        - {model: ../models/pine.model.yaml, center: [-28.9, -0.2, 5], size: 1.4}
        - {model: ../models/pine.model.yaml, center: [-34.4, -0.2, 9], size: 1.2}
        - {model: ../models/pine.model.yaml, center: [-29.3, -0.2, 13], size: 1.2}
        - {model: ../models/pine.model.yaml, center: [-34, -0.2, 17], size: 1.2}
        - {model: ../models/pine.model.yaml, center: [-28.8, -0.2, 21], size: 1.3}
        - {model: ../models/pine.model.yaml, center: [29.9, -0.2, -19], size: 1}
        - {model: ../models/pine.model.yaml, center: [34, -0.2, -15], size: 1.3}
        - {model: ../models/pine.model.yaml, center: [29.9, -0.2, -11], size: 1.4}
        - {model: ../models/pine.model.yaml, center: [34.3, -0.2, -7], size: 1.4}
        - {model: ../models/pine.model.yaml, center: [28.9, -0.2, -3], size: 1}
        - {model: ../models/pine.model.yaml, center: [33.5, -0.2, 1], size: 1.4}
        - {model: ../models/pine.model.yaml, center: [28.7, -0.2, 5], size: 1}
        - {model: ../models/pine.model.yaml, center: [33.2, -0.2, 9], size: 1.2}
        - {model: ../models/pine.model.yaml, center: [28.6, -0.2, 13], size: 1.3}
        - {model: ../models/pine.model.yaml, center: [33.5, -0.2, 17], size: 1.4}
        - {model: ../models/pine.model.yaml, center: [29.4, -0.2, 21], size: 1.2}
        - {model: ../models/pine.model.yaml, center: [-22, -0.2, 26.5], size: 0.8}
        - {model: ../models/pine.model.yaml, center: [-15, -0.2, 27.2], size: 0.8}
        - {model: ../models/pine.model.yaml, center: [-5, -0.2, 26.8], size: 0.7}
        - {model: ../models/pine.model.yaml, center: [7, -0.2, 26.8], size: 0.7}
        - {model: ../models/pine.model.yaml, center: [17, -0.2, 27.3], size: 0.7}
        - {model: ../models/pine.model.yaml, center: [24, -0.2, 27], size: 0.7}

  - name: Weeds
    children:
      - {prefab: weeds.prefab.yaml, position: [-19, 0, -6], rotation: {y: 90}}
      - {prefab: weeds.prefab.yaml, position: [-11, 0, -9.5], rotation: {y: 190}}
      - {prefab: weeds.prefab.yaml, position: [-3, 0, -9], rotation: {y: 300}}
      - {prefab: weeds.prefab.yaml, position: [4, 0, -1.6], rotation: {y: 100}}
      - {prefab: weeds.prefab.yaml, position: [-9.5, 0, 5.6], rotation: {y: 30}}
      - {prefab: weeds.prefab.yaml, position: [-20, 0, 5], rotation: {y: 50}}
      - {prefab: weeds.prefab.yaml, position: [10, 0, 5.2], rotation: {y: 340}}
      - {prefab: weeds.prefab.yaml, position: [19.5, 0, -2], rotation: {y: 250}}
      - {prefab: weeds.prefab.yaml, position: [11, 0, -8.5], rotation: {y: 20}}
      - {prefab: weeds.prefab.yaml, position: [17, 0, 12.5], rotation: {y: 150}}
      - {prefab: weeds.prefab.yaml, position: [6, 0, 14], rotation: {y: 220}}
      - {prefab: weeds.prefab.yaml, position: [-3.5, 0, 12.5], rotation: {y: 160}}
      - {prefab: weeds.prefab.yaml, position: [-13, 0, 15.5], rotation: {y: 290}}
      - {prefab: weeds.prefab.yaml, position: [-1, 0, 18], rotation: {y: 260}}
      - {prefab: weeds.prefab.yaml, position: [12, 0, -17], rotation: {y: 90}}
      - {prefab: weeds.prefab.yaml, position: [21.5, 0, -15], rotation: {y: 30}}
      - {prefab: weeds.prefab.yaml, position: [21.5, 0, 7], rotation: {y: 20}}
      - {prefab: weeds.prefab.yaml, position: [-3.5, 0, -1.2], rotation: {y: 310}}
