library_sources += files(
  'contact.c',
  'ground_contact.c',
  'island.c',
  'solver.c',
)
kernel_sources += files('broad_phase_kernel.c')
