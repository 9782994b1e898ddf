support_sources += files('contact_helpers.c')
test_files += {
  'collision_bikes': files('test_bikes.c'),
  'collision_ground': files('test_ground.c'),
}
