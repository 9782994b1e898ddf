/* A track's files: those in memory if its load options list any, and otherwise those on disk. */
#ifndef HSIM_FORMATS_TRACK_FILES_H
#define HSIM_FORMATS_TRACK_FILES_H

#include "base/memory.h"

/* The other two functions rely on this check. */
HsimStatus hsim_check_memory_files(const HsimLoadOptions *options, HsimError *error);

bool hsim_track_file_exists(const HsimLoadOptions *options, const char *path);

/* Fills `bytes`, which is empty. */
HsimStatus hsim_track_file_read(const HsimLoadOptions *options, const char *path, size_t max_size,
                                Buffer *bytes, HsimError *error);

#endif
