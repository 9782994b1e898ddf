library_sources += files(
  'driver.c',
  'planning.c',
  'rubber_band.c',
)
kernel_sources += files('avoidance_kernel.c', 'driver_kernel.c')
