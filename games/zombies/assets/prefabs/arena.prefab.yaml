# What the stage, a level from a file and the horde's field have in common.
name: Arena
outlives_scene: true
components:
  Arena: {walker_radius: 0.4, walker_height: 1.8, highest_step: 0.8}
  Lighting:
