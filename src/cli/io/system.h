/* All that the tool needs of the operating system beyond C11. A failure sets errno. */
#ifndef HSIM_CLI_IO_SYSTEM_H
#define HSIM_CLI_IO_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define PATH_SIZE 4096

typedef enum FileKind {
    FILE_IS_ABSENT,
    FILE_IS_REGULAR,
    FILE_IS_FOLDER,
    FILE_IS_SPECIAL /* A device, a pipe or a socket. */
} FileKind;

/* Two names of one file have equal identities. */
typedef struct FileIdentity {
    FileKind kind;
    uint64_t device, number;
    uint64_t size; /* Of a regular file, in bytes. */
} FileIdentity;

extern const char NULL_DEVICE[], PATH_SEPARATORS[];

/* Sends the signals that ask the tool to stop to `on_interrupt`, makes a closed pipe or a file size
 * limit fail the write instead of killing the tool, and makes standard output binary. */
void system_init(void (*on_interrupt)(int signal_number));

double monotonic_seconds(void);
bool is_terminal(FILE *file);
void wait_until_writable(FILE *file);

FileIdentity identify_path(const char *path);
FileIdentity identify_stream(FILE *file);

/* Replaces `path` by the path that its symbolic links lead to, which need not exist yet. */
bool follow_links(char path[PATH_SIZE]);

/* Creates `path`, which must not exist, to take the place of `target` later. If `target` exists, it
 * must be writable, and the new file gets its permissions. */
FILE *create_replacement(const char *path, const char *target);

/* Waits until a flushed file is on its disk. */
bool sync_file(FILE *file);

/* Renames a closed file over `target`, atomically. */
bool replace_file(const char *path, const char *target);

static inline bool is_same_file(FileIdentity a, FileIdentity b)
{
    return a.kind != FILE_IS_ABSENT && a.kind == b.kind && a.device == b.device &&
           a.number == b.number;
}

#endif
