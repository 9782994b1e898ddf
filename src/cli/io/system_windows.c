#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <string.h>
#include <windows.h>

#include "cli/io/system.h"

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define WRITE_ACCESS 2 /* For _access(). */

const char NULL_DEVICE[] = "NUL", PATH_SEPARATORS[] = "\\/:";

static HANDLE handle_of(FILE *file)
{
    return (HANDLE)_get_osfhandle(_fileno(file));
}

static HANDLE open_for_queries(const char *path)
{
    return CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

void system_init(void (*on_interrupt)(int))
{
    signal(SIGINT, on_interrupt);
    signal(SIGBREAK, on_interrupt);
    _setmode(_fileno(stdout), _O_BINARY);
}

double monotonic_seconds(void)
{
    return (double)GetTickCount64() / 1e3;
}

bool is_terminal(FILE *file)
{
    DWORD mode;
    return GetConsoleMode(handle_of(file), &mode);
}

/* Windows cannot wait on a pipe. There, a second interrupt ends the tool at once. */
void wait_until_writable(FILE *file)
{
    (void)file;
}

static FileIdentity identity_of(HANDLE handle)
{
    BY_HANDLE_FILE_INFORMATION info;
    DWORD mode;
    if (handle == INVALID_HANDLE_VALUE)
        return (FileIdentity){.kind = FILE_IS_ABSENT};
    const DWORD type = GetFileType(handle);
    if (type != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &info))
        return (FileIdentity){FILE_IS_SPECIAL, type, GetConsoleMode(handle, &mode) != 0, 0};
    return (FileIdentity){
        info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_IS_FOLDER : FILE_IS_REGULAR,
        info.dwVolumeSerialNumber, (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
        (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow};
}

FileIdentity identify_path(const char *path)
{
    const HANDLE handle = open_for_queries(path);
    const FileIdentity identity = identity_of(handle);
    CloseHandle(handle);
    return identity;
}

FileIdentity identify_stream(FILE *file)
{
    return identity_of(handle_of(file));
}

bool follow_links(char path[PATH_SIZE])
{
    char resolved[PATH_SIZE];
    const HANDLE handle = open_for_queries(path);
    const DWORD length = GetFinalPathNameByHandleA(handle, resolved, PATH_SIZE, 0);
    CloseHandle(handle);
    if (length > 0 && length < PATH_SIZE)
        memcpy(path, resolved, length + 1);
    return true;
}

/* The file takes its folder's permissions. SHARE_ALL lets it be removed while it is open. */
FILE *create_replacement(const char *path, const char *target)
{
    if (_access(target, WRITE_ACCESS) != 0 && errno != ENOENT)
        return NULL;
    const HANDLE handle = CreateFileA(path, GENERIC_WRITE, SHARE_ALL, NULL, CREATE_NEW, 0, NULL);
    if (handle != INVALID_HANDLE_VALUE)
        return _fdopen(_open_osfhandle((intptr_t)handle, 0), "wb");
    const DWORD cause = GetLastError();
    errno = cause == ERROR_FILE_EXISTS ? EEXIST : cause == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
    return NULL;
}

bool sync_file(FILE *file)
{
    return _commit(_fileno(file)) == 0;
}

bool replace_file(const char *path, const char *target)
{
    errno = EACCES;
    return MoveFileExA(path, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}
