library_sources += files('fields.c', 'footprint.c', 'surface.c')
