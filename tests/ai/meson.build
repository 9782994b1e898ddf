test_files += {
  'ai_driver': files('test_driver.c'),
}
