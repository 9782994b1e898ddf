support_sources += files('scenery.c', 'traffic.c')
test_files += {
  'ground_rays': files('test_rays.c'),
  'ground_solids': files('test_solids.c'),
  'ground_tree': files('test_tree.c'),
}
