# What the companion and the monsters share.
extends: figure.prefab.yaml
components:
  Fighter: {sight: 9}
  Machine: {chart: ../charts/fighter.chart.yaml}
  Animator: {animation: ../animation/fighter.animator.yaml}
  Bar: {offset: [0, 0, 0.35], width: 0.8, hide_full: true}
  Badges:
    holder: Badge
    badges:
      - {state: Frozen, frame: 1, tint: "#8cd8ff"}
      - {state: Stunned, frame: 2, tint: white}
      - {state: Confused, frame: 3, tint: white}
      - {state: Slowed, frame: 4, tint: "#dcf0ff"}
children:
  - name: Badge
    position: [0, 1, -1.4]
    components:
      Visual: {model: ../sprites/badges.sprite.yaml}
