library_sources += files(
  'event_log.c',
)
