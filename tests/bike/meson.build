support_sources += files('ride_fixture.c')
test_files += {
  'bike_boost': files('test_boost.c'),
  'bike_cues': files('test_cues.c'),
  'bike_files': files('test_files.c'),
  'bike_handling': files('test_handling.c'),
  'bike_hits': files('test_hits.c'),
  'bike_host_hits': files('test_host_hits.c'),
  'bike_jumps': files('test_jumps.c'),
  'bike_moves': files('test_moves.c'),
  'bike_moves_in_races': files('test_moves_in_races.c'),
  'bike_on_land': files('test_on_land.c'),
  'bike_on_water': files('test_on_water.c'),
  'bike_races': files('test_races.c'),
}
