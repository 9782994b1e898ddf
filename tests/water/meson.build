support_sources += files('water_fixture.c', 'wake_fixture.c', 'recording.c')
test_files += {
  'water_limits': files('test_limits.c'),
  'water_wake_cull': files('test_wake_cull.c'),
  'water_wake_scenarios': files('test_wake_scenarios.c'),
  'water_wakes': files('test_wakes.c'),
  'water_sea': files('test_sea.c'),
  'water_vectors': files('test_vectors.c'),
}
