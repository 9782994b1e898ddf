library_sources += files(
  'frame.c',
  'sea.c',
  'sea_def.c',
  'shore.c',
  'spectrum.c',
  'splashes.c',
  'trail.c',
  'water.c',
  'weather.c',
)
kernel_sources += files('height_kernel.c', 'layout_kernel.c', 'slope_kernel.c')
