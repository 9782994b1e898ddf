test_files += {
  'track_course': files('test_course.c'),
  'track_create': files('test_create.c'),
}
