test_files += {
  'math_scalar': files('test_scalar.c'),
}
