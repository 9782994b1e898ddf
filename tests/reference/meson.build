support_sources += files('sea.c', 'shore.c', 'spectrum.c', 'trail.c')
test_files += {
  'reference_values': files('test_values.c'),
  'reference_vectors': files('test_vectors.c'),
}
