test_files += {'events': files('test_event_log.c')}
