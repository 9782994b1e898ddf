/* All that the tool needs of the operating system beyond C11. Failures set errno. */
#ifndef HSIM_CLI_SYSTEM_H
#define HSIM_CLI_SYSTEM_H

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

/* Equal for two names of one file. */
typedef struct FileIdentity {
    FileKind kind;
    uint64_t device, number;
} FileIdentity;

/* Makes a closed pipe and a file size limit fail the write instead of killing the tool, has an
 * interruption remove the drafts, and makes standard output pass bytes unchanged. */
void system_init(void);

bool system_is_terminal(FILE *file);

/* On a clock that never goes back. */
double system_seconds(void);

FileIdentity system_identify(const char *path);
FileIdentity system_identify_stream(FILE *file);

/* Whether what is written there is thrown away. */
bool system_is_null_device(FileIdentity file);

/* The absolute path that a write to `path` would reach, through any links, even to a file that does
 * not exist yet. */
bool system_resolve(const char *path, char resolved[PATH_SIZE]);

/* Creates an empty file beside the resolved path `target`, with the permissions that it has or
 * would get, and names it in `draft`, which must stay valid until the draft is published. */
FILE *system_create_draft(const char *target, char draft[PATH_SIZE]);

/* Waits until a flushed file is on its disk. */
bool system_sync(FILE *file);

/* Puts a closed draft in the place of `target`, in one step. */
bool system_publish_draft(const char *draft, const char *target);

/* Removes the drafts that have not been published. Safe in a signal handler. */
void system_remove_drafts(void);

static inline bool is_same_file(FileIdentity a, FileIdentity b)
{
    return a.kind != FILE_IS_ABSENT && a.kind == b.kind && a.device == b.device &&
           a.number == b.number;
}

#endif
