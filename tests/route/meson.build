support_sources += files('obstacle_course.c', 'route_checks.c')
test_files += {
  'route_detours': files('test_detours.c'),
  'route_grid': files('test_grid.c'),
  'route_jumps': files('test_jumps.c'),
  'route_open': files('test_open.c'),
  'route_random_courses': files('test_random_courses.c'),
  'route_reading': files('test_reading.c'),
}
