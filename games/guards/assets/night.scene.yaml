# One night: everyone and everything that a restart puts back. The village is built beforehand, and stays.
objects:
  - {prefab: prefabs/thief.prefab.yaml, position: [0, 0, 18.4], rotation: [0, 180, 0]}
  - name: Camera
    components:
      Camera: {follow: /Thief, offset: [0, 26, 15], aim: [0, 0, -1], field_of_view: 42, cutaway: 2.6}
  - name: Heist
    components:
      Heist: {escape_sound: sounds/escape.sound.yaml, capture_sound: sounds/capture.sound.yaml}
  - name: Tally
    outlives_scene: true
    components:
      Tally:

  - name: Pickups
    children:
      - {prefab: prefabs/treasure.prefab.yaml, position: [0, 0, -18]}
      - {prefab: prefabs/robe.prefab.yaml, position: [-9.5, 0, 19.6]}
      - {prefab: prefabs/pebbles.prefab.yaml, position: [-25.5, 0, -10]}
      - {prefab: prefabs/pebbles.prefab.yaml, position: [25.5, 0, 20]}
      - {prefab: prefabs/purse.prefab.yaml, position: [0, 0, 0.2]}
      - {prefab: prefabs/purse.prefab.yaml, position: [-26, 0, 9.8]}
      - {prefab: prefabs/purse.prefab.yaml, position: [26, 0, -1]}
      - {prefab: prefabs/purse.prefab.yaml, position: [25.5, 0, -23.5]}
      - {prefab: prefabs/purse.prefab.yaml, position: [10, 0, -24]}

  - name: Guards
    children:
      - prefab: prefabs/guard.prefab.yaml
        name: Sentry
        components:
          Patrol:
            stops:
              - {at: [-1.2, 0, -6.5], seconds: 4, facing: [-0.4, 0, 1]}
              - {at: [1.2, 0, -6.5], seconds: 4, facing: [0.4, 0, 1]}
      - prefab: prefabs/guard.prefab.yaml
        name: Market Guard
        components:
          Patrol:
            stops:
              - {at: [-4, 0, 8], seconds: 1.5, facing: [-1, 0, 0]}
              - {at: [-4, 0, -2]}
              - {at: [4, 0, -2], seconds: 1.5, facing: [1, 0, 0]}
              - {at: [4, 0, 8]}
      - prefab: prefabs/guard.prefab.yaml
        name: West Guard
        components:
          Patrol:
            stops:
              - {at: [-15.5, 0, 9.8], seconds: 3, facing: [-1, 0, 0]}
              - {at: [-15.5, 0, -6], seconds: 3, facing: [1, 0, 0]}
      - prefab: prefabs/guard.prefab.yaml
        name: Yard Guard
        components:
          Patrol:
            stops:
              - {at: [-25.5, 0, -10.2], seconds: 2.5, facing: [0, 0, 1]}
              - {at: [-20.5, 0, -10.5]}
              - {at: [-15.5, 0, -15], seconds: 2.5, facing: [0.3, 0, -1]}
              - {at: [-22, 0, -17.2], seconds: 1.5, facing: [-1, 0, 0]}
      - prefab: prefabs/guard.prefab.yaml
        name: East Guard
        components:
          Patrol:
            order: back_and_forth
            stops:
              - {at: [15.5, 0, 18], seconds: 2, facing: [1, 0, 0.2]}
              - {at: [15.5, 0, -1], seconds: 2, facing: [1, 0, 0]}
              - {at: [15.5, 0, -14], seconds: 2, facing: [0, 0, -1]}
      - prefab: prefabs/guard.prefab.yaml
        name: Captain
        components:
          Patrol:
            stops:
              - {at: [-5, 0, -19.5], seconds: 2.5, facing: [1, 0, 0.3]}
              - {at: [-5, 0, -11.5]}
              - {at: [5, 0, -11.5], seconds: 2.5, facing: [1, 0, 0]}
              - {at: [5, 0, -19.5], seconds: 2.5, facing: [-1, 0, 0.3]}
              - {at: [0, 0, -14.5]}
      - {prefab: prefabs/watchdog.prefab.yaml, position: [9, 0, -20]}
      - {prefab: prefabs/watchdog.prefab.yaml, position: [22.5, 0, -22.5]}

  - name: Villagers
    children:
      - prefab: prefabs/villager.prefab.yaml
        name: Sunja
        components:
          Villager: {courage: 0.1, greeting: 안녕하세요!, gossip: 오늘 밤은 달이 참 밝네요., outcry: 도둑이야!}
          Visual: {model: models/matron.model.yaml}
          Patrol:
            stops:
              - {at: [-7.5, 0, 7.8], seconds: 4, facing: [0, 0, -1]}
              - {at: [-1.2, 0, 5], seconds: 4, facing: [0.5, 0, -1]}
              - {at: [-10, 0, 17.6]}
      - prefab: prefabs/villager.prefab.yaml
        name: Dolsoe
        components:
          Villager:
            courage: 0.9
            greeting: Evening, cousin!
            gossip: Dogs chase any pebble. Any at all.
            outcry: A Fox! Come here, you!
          Patrol:
            stops:
              - {at: [7.5, 0, 7.8], seconds: 5, facing: [0, 0, -1]}
              - {at: [7.5, 0, 0.8], seconds: 3, facing: [0, 0, -1]}
              - {at: [22, 0, 7.2]}
      - prefab: prefabs/villager.prefab.yaml
        name: Grandmother
        components:
          Villager:
            courage: 0.7
            greeting: 밥은 먹었니?
            gossip: The west wall has a gap, you know.
            outcry: 게 섰거라!
          Visual: {model: models/matron.model.yaml}
          Patrol:
            stops:
              - {at: [-7.5, 0, 0.8], seconds: 5, facing: [0, 0, -1]}
              - {at: [-13, 0, 3], seconds: 3}
              - {at: [-21, 0, -2]}
      - prefab: prefabs/villager.prefab.yaml
        name: Minsu
        components:
          Villager:
            courage: 0.3
            greeting: 반갑습니다!
            gossip: No robe fools a guard.
            outcry: 사람 살려!
          Patrol:
            stops:
              - {at: [1.5, 0, 5], seconds: 5, facing: [-0.5, 0, -1]}
              - {at: [12, 0, 9.5], seconds: 2}
              - {at: [21, 0, 18.2]}
      - prefab: prefabs/villager.prefab.yaml
        name: Fox Pedlar
        components:
          Villager:
            clan: Fox
            courage: 0.2
            greeting: 어이, 친구!
            gossip: There is a purse behind the kennel.
            outcry: A Crane! Leave me be!
          Visual: {color: "#f08a3c"}
          Patrol:
            stops:
              - {at: [20, 0, -11], seconds: 6, facing: [0, 0, -1]}
              - {at: [25, 0, -11.5], seconds: 4}
              - {at: [20.5, 0, -2.8]}
