library_sources += files(
  'bike.c',
  'boost.c',
  'bursts.c',
  'classes.c',
  'fields.c',
  'intent.c',
  'move.c',
  'moves.c',
  'probing.c',
  'ride.c',
)
kernel_sources += files('dynamics_kernel.c')
