test_files += {
  'base_maths': files('test_maths.c'),
  'base_messages': files('test_messages.c'),
}
