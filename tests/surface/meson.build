support_sources += files('moving_fixture.c')
test_files += {
  'surface_floats': files('test_floats.c'),
  'surface_moving_races': files('test_moving_races.c'),
  'surface_placements': files('test_placements.c'),
  'surface_platforms': files('test_platforms.c'),
  'surface_sampling': files('test_sampling.c'),
  'surface_water_queries': files('test_water_queries.c'),
}
