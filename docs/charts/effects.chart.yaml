type: parallel
states:
  Engine: {include: turbo.chart.yaml}
  Ice:
    states:
      Thawed: {on: {freeze: Frozen}}
      Frozen:
        when: {In(Active): Thawed}
        after: {2s: Thawed}
