test_files += {
  'observation_columns': files('test_columns.c'),
  'observation_own_state': files('test_own_state.c'),
  'observation_surroundings': files('test_surroundings.c'),
}
