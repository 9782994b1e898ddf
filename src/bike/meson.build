library_sources += files(
  'bike.c',
  'classes.c',
  'contact.c',
  'contact_search.c',
  'fields.c',
  'hull.c',
  'intent.c',
  'move.c',
  'probing.c',
  'ride.c',
  'tricks.c',
)
kernel_sources += files('dynamics_kernel.c')
