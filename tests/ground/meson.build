support_sources += files('ground_fixture.c')
test_files += {
  'ground_bvh': files('test_bvh.c'),
  'ground_rays': files('test_rays.c'),
  'ground_solids': files('test_solids.c'),
  'ground_triangles': files('test_triangles.c'),
}
