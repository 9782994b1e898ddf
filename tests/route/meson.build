support_sources += files('obstacle_course.c')
