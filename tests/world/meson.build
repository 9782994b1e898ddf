support_sources += files('world_pair.c')
test_files += {
  'world_casts': files('test_casts.c'),
  'world_commands': files('test_commands.c'),
  'world_corrections': files('test_corrections.c'),
  'world_following': files('test_following.c'),
  'world_conventions': files('test_conventions.c'),
  'world_filters': files('test_filters.c'),
  'world_limits': files('test_limits.c'),
  'world_long_runs': files('test_long_runs.c'),
  'world_random_calls': files('random_arguments.c', 'random_changes.c', 'random_reads.c',
                              'test_random_calls.c'),
  'world_random_tracks': files('test_random_tracks.c'),
  'world_render': files('test_render.c'),
  'world_reserved': files('test_reserved.c'),
  'world_rollback': files('test_rollback.c'),
  'world_threads': files('test_threads.c'),
}
# The manual's figures are for an optimised build.
if get_option('optimization') == '3' and get_option('b_sanitize') == 'none'
  test_files += {'world_stack': files('test_stack.c')}
endif
