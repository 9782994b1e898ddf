support_sources += files('env_fixture.c')
test_files += {
  'env_episodes': files('test_episodes.c'),
  'env_errors': files('test_errors.c'),
  'env_record': files('test_record.c'),
  'env_repeatable': files('test_repeatable.c'),
  'env_rewards': files('test_rewards.c'),
  'env_saves': files('test_saves.c'),
}
