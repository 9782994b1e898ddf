library_sources += files(
  'driver.c',
  'fields.c',
  'gates.c',
  'grid.c',
  'race.c',
  'rescue.c',
  'standings.c',
  'tactics.c',
)
kernel_sources += files('driver_kernel.c', 'traffic_kernel.c')
