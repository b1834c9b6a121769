type: parallel
states:
  Battle: {include: battle.chart.yaml}
  Conditions: {include: conditions.chart.yaml}
