library_sources += files(
  'corridor.c',
  'detour.c',
  'planner.c',
  'route.c',
  'seed.c',
  'smooth.c',
)
