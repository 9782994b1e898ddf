/* Reading a whole file. */
#ifndef HSIM_FORMATS_FILE_H
#define HSIM_FORMATS_FILE_H

#include "base/memory.h"

bool hsim_file_exists(const char *path);

/* Fills `bytes`, which is empty. Reads only a regular file, as a pipe or a device may never end. */
HsimStatus hsim_file_read(const char *path, size_t max_size, Buffer *bytes, HsimError *error);

/* HSIM_ERROR_LIMIT for a file, or bytes in its place, of more than `max_size`. */
HsimStatus hsim_file_check_size(const char *path, uint64_t size, size_t max_size, HsimError *error);

/* `path`, or just its end if all of it would crowd the rest out of a message. */
const char *hsim_file_label(const char *path);

#endif
