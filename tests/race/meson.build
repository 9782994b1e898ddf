support_sources += files('race_fixture.c', 'random_drivers.c', 'scripted_bikes.c')
test_files += {
  'race_courses': files('test_courses.c'),
  'race_gates': files('test_gates.c'),
  'race_entry': files('test_entry.c'),
  'race_pads': files('test_pads.c'),
  'race_point_to_point': files('test_point_to_point.c'),
  'race_progress': files('test_progress.c'),
  'race_rescue': files('test_rescue.c'),
  'race_rules': files('test_rules.c'),
  'race_tracks': files('test_tracks.c'),
}
