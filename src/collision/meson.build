library_sources += files(
  'broad_phase.c',
  'contact.c',
  'ground_contact.c',
  'island.c',
  'solver.c',
)
