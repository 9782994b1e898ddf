#include "formats/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"

#if !defined(S_ISREG) /* Microsoft's headers lack it. */
#define S_ISREG(mode) (((mode)&S_IFMT) == S_IFREG)
#endif

enum {
    MAX_LABEL_LENGTH = 160,
    BYTES_PER_MB = 1024 * 1024
};

const char *hsim_file_label(const char *path)
{
    const size_t length = strlen(path);
    return length > MAX_LABEL_LENGTH ? path + length - MAX_LABEL_LENGTH : path;
}

bool hsim_file_exists(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0;
}

HsimStatus hsim_file_check_size(const char *path, uint64_t size, size_t max_size, HsimError *error)
{
    if (size <= max_size)
        return HSIM_OK;
    return hsim_fail(error, HSIM_ERROR_LIMIT, "%s: wanted at most %u MB, found %.0f bytes",
                     hsim_file_label(path), (unsigned)(max_size / BYTES_PER_MB), (double)size);
}

static HsimStatus cannot_read(const char *path, const char *reason, HsimError *error)
{
    return hsim_fail(error, HSIM_ERROR_IO, "%s: cannot be read: %s", hsim_file_label(path), reason);
}

HsimStatus hsim_file_read(const char *path, size_t max_size, Buffer *bytes, HsimError *error)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return cannot_read(path, strerror(errno), error);
    if (!S_ISREG(facts.st_mode))
        return cannot_read(path, "wanted a regular file, found a folder, pipe or device", error);
    HsimStatus status = hsim_file_check_size(path, (uint64_t)facts.st_size, max_size, error);
    const size_t size = (size_t)facts.st_size;
    if (status == HSIM_OK) /* The extra byte shows whether the file has grown. */
        status = hsim_buffer_reserve(bytes, size + 1, error);
    if (status != HSIM_OK)
        return status;

    FILE *file = fopen(path, "rb");
    if (!file)
        return cannot_read(path, strerror(errno), error);
    bytes->size = fread(bytes->data, 1, size + 1, file);
    if (bytes->size != size)
        status = cannot_read(path, ferror(file) ? strerror(errno) : "its size changed", error);
    fclose(file);
    return status;
}
