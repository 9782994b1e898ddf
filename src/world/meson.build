library_sources += files(
  'clock.c',
  'commands.c',
  'getters.c',
  'observe.c',
  'race_api.c',
  'rays.c',
  'render.c',
  'sampling.c',
  'setters.c',
  'saving.c',
  'step.c',
  'world.c',
)
