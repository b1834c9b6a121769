initial: Resting
states:
  Resting:
    when: {no_waves_left: Won}
    after: {Quest.rest_seconds: Fighting}
  Fighting:
    enter: summon_wave
    when:
      player_dead: Lost
      field_clear: {to: Resting, do: [Quest.cleared += 1, emit(wave_cleared)]}
  Won:
    enter: celebrate
  Lost:
