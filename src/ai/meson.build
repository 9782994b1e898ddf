library_sources += files(
  'driver.c',
  'tactics.c',
)
kernel_sources += files('driver_kernel.c', 'traffic_kernel.c')
