test_files += {
  'base_messages': files('test_messages.c'),
  'base_text': files('test_text.c'),
}
