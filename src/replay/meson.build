library_sources += files(
  'arguments.c',
  'compare.c',
  'digest.c',
  'format.c',
  'journal.c',
  'open.c',
  'player.c',
  'recorder.c',
  'replay.c',
  'rerecord.c',
  'verify.c',
  'write.c',
)
