type: parallel
states:
  Fighter: {include: fighter.chart.yaml}
  Wings: {include: wings.chart.yaml}
