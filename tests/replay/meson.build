support_sources += files('flat_fields.c', 'scenario.c')
test_files += {
  'replay_fixtures': files('fixture_races.c', 'test_fixtures.c'),
  'replay_open': files('test_open.c'),
  'replay_peers': files('test_peers.c'),
  'replay_player': files('test_player.c'),
  'replay_recorder': files('test_recorder.c'),
  'replay_rerecord': files('test_rerecord.c'),
  'replay_rewind': files('test_rewind.c'),
}
