# One race, from the origin along -Z, which is up the screen. The desert is made beforehand, and stays.
objects:
  - prefab: prefabs/racing_bike.prefab.yaml
    name: Bike

  - name: Pack
    position: [0, 0, 19.6]
    rotation: [0, 180, 0]
    components:
      Spawner:
        prefab: prefabs/car.prefab.yaml
        count: 100
        name: Car
        as_children: true
        spread: grid
        size: [7.6, 0, 30]
        target: Bike

  - name: Barriers
    position: [0, 0, -254]
    components:
      Roadblocks:
        prefab: prefabs/barrier.prefab.yaml
        count: 160          # 20 rows, less the gaps.
        size: [8.8, 0, 448]
        lanes: 8
        first_gap: 4
        last_gap: 2
        gap_lane: 2
        widest_shift: 3

  - name: Coins
    position: [0, 0, -252]
    components:
      Spawner: {prefab: prefabs/coin.prefab.yaml, count: 90, size: [7, 0, 485], as_children: true}

  - name: Finish
    position: [0, 0, -500]
    components:
      Visual: {model: models/finish.model.yaml}

  - name: Rules
    components:
      Race:
        bike: Bike
        finish: Finish
        siren: sounds/siren.sound.yaml
        siren_seconds: 1
        fanfare: sounds/fanfare.sound.yaml
        confetti: particles/confetti.particles.yaml
        lament: sounds/busted.sound.yaml
      Machine: {chart: charts/race.chart.yaml, player: 0}

  - name: Camera
    components:
      Camera: {follow: Bike, offset: [0, 8, 14], aim: [0, 0, -0.5], field_of_view: 60, smoothing: 0.1, cutaway: 0}
