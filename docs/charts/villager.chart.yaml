on: {died: Dead}
states:
  Daily:
    on: {greeted: Talking}
    states:
      Walking: {on: {arrived: Resting}}
      Resting: {after: {2s..7s: Walking}}
      Resume: {type: history}
  Talking:
    after: {3s: Resume}
  Dead: {type: final}
