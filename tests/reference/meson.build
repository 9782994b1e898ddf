support_sources += files('sea.c', 'shore.c', 'spectrum.c', 'trail.c')
