library_sources += files(
  'detour.c',
  'guide.c',
  'plan.c',
  'relax.c',
  'room.c',
  'route.c',
)
