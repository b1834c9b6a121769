# One attempt. The field is made beforehand, and stays.
objects:
  - prefab: prefabs/player.prefab.yaml
  - prefab: prefabs/companion.prefab.yaml
    position: [-1.5, 0, 0.5]
    components:
      Fighter: {leader: /Player}
  - name: Quest
    components:
      Machine: {chart: charts/quest.chart.yaml}
      Quest:
        monsters: monsters.factory.yaml
        rest_seconds: 4
        safe_distance: 6
        smoke: particles/smoke.particles.yaml
        wave_sound: sounds/drums.sound.yaml
        victory_sound: sounds/fanfare.sound.yaml
        waves:
          - {title: Slimes in the meadow, hint: The mage fights by herself. Pick up the gold., slimes: 6}
          - {title: Orcs, hint: Step back when you see a club go up., slimes: 3, orcs: 2}
          - {title: A war band, hint: The horn turns monsters on each other but makes them fiercer., slimes: 5, orcs: 4}
          - {title: The dragon, hint: Keep out of the red circle., slimes: 4, dragons: 1}
          - {title: Her whole family, hint: This is the last of them., orcs: 3, dragons: 2}
  - name: Tally
    outlives_scene: true
    components:
      Tally:
