test_files += {
  'base_messages': files('test_messages.c'),
}
