test_files += {
  'surface_sampling': files('test_sampling.c'),
}
