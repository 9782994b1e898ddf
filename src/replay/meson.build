library_sources += files(
  'arguments.c',
  'compare.c',
  'format.c',
  'open.c',
  'player.c',
  'recorder.c',
  'replay.c',
  'timeline.c',
  'verify.c',
  'write.c',
)
