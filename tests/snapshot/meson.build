test_files += {
  'snapshot_fields': files('test_fields.c'),
  'snapshot_layouts': files('test_layouts.c'),
  'snapshot_packed_bikes': files('test_packed_bikes.c'),
  'snapshot_random_states': files('test_random_states.c'),
  'snapshot_saves': files('test_saves.c'),
  'snapshot_upgrade': files('test_upgrade.c'),
}
