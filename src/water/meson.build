library_sources += files(
  'bounds.c',
  'frame.c',
  'sea.c',
  'sea_def.c',
  'shore/field.c',
  'wakes/amplitude.c',
  'wakes/own_reach.c',
  'wakes/splashes.c',
  'wakes/trail.c',
  'water.c',
  'waves/spectrum.c',
  'waves/weather.c',
)
kernel_sources += files('height_kernel.c', 'rate_kernel.c', 'slope_kernel.c',
                        'wakes/layout_kernel.c')
