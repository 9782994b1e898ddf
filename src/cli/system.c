#define _XOPEN_SOURCE 700 /* NOLINT: the name is POSIX's. */

#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define MAX_DRAFTS 8
#define DRAFT_NAME ".hoversim-XXXXXX"

/* A signal handler reads these. */
static struct {
    const char *volatile path;
    volatile int descriptor;
} drafts[MAX_DRAFTS];

/* Writes the first `length` bytes of `head`, then `tail`. */
static bool join(char joined[PATH_SIZE], const char *head, size_t length, const char *tail)
{
    if (snprintf(joined, PATH_SIZE, "%.*s%s", (int)length, head, tail) < PATH_SIZE)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

static void end_on_signal(int number)
{
    system_remove_drafts();
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that the parent ignores, as nohup does, stays ignored. */
static void catch_signal(int number)
{
    if (signal(number, end_on_signal) == SIG_IGN)
        signal(number, SIG_IGN);
}

#ifdef _WIN32

#include <io.h>
#include <windows.h>

#define SEPARATOR '\\'
#define NULL_DEVICE "NUL"

static void prepare_process(void)
{
    _setmode(STDOUT_FILENO, _O_BINARY);
}

bool system_is_terminal(FILE *file)
{
    DWORD mode;
    return GetConsoleMode((HANDLE)_get_osfhandle(fileno(file)), &mode);
}

double system_seconds(void)
{
    return (double)GetTickCount64() / 1e3;
}

static FileIdentity identify_handle(HANDLE handle)
{
    BY_HANDLE_FILE_INFORMATION about;
    DWORD mode;
    if (handle == INVALID_HANDLE_VALUE)
        return (FileIdentity){.kind = FILE_IS_ABSENT};
    const DWORD type = GetFileType(handle);
    if (type != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &about))
        return (FileIdentity){FILE_IS_SPECIAL, type, GetConsoleMode(handle, &mode) != 0};
    return (FileIdentity){
        about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_IS_FOLDER : FILE_IS_REGULAR,
        about.dwVolumeSerialNumber, (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow};
}

static HANDLE open_to_ask(const char *path)
{
    return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

FileIdentity system_identify(const char *path)
{
    const HANDLE handle = open_to_ask(path);
    const FileIdentity identity = identify_handle(handle);
    CloseHandle(handle);
    return identity;
}

FileIdentity system_identify_stream(FILE *file)
{
    return identify_handle((HANDLE)_get_osfhandle(fileno(file)));
}

bool system_resolve(const char *path, char resolved[PATH_SIZE])
{
    const HANDLE handle = open_to_ask(path);
    const DWORD length = GetFinalPathNameByHandleA(handle, resolved, PATH_SIZE, 0);
    CloseHandle(handle);
    return (length > 0 && length < PATH_SIZE) || _fullpath(resolved, path, PATH_SIZE);
}

/* A new file takes its folder's permissions. */
static int open_draft(char *draft, const char *target)
{
    (void)target;
    return _mktemp(draft) ? open(draft, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, S_IWRITE) : -1;
}

bool system_sync(FILE *file)
{
    return _commit(fileno(file)) == 0;
}

static bool replace_file(const char *draft, const char *target)
{
    errno = EACCES;
    return MoveFileExA(draft, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

#else

#define SEPARATOR '/'
#define NULL_DEVICE "/dev/null"
#define MAX_LINKS 40

static void prepare_process(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    catch_signal(SIGHUP);
    catch_signal(SIGQUIT);
    catch_signal(SIGXCPU);
    /* Or an output file would take a closed stream's place, and what is printed to it. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open(NULL_DEVICE, O_RDONLY);
}

bool system_is_terminal(FILE *file)
{
    return isatty(fileno(file));
}

double system_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static FileIdentity identity_of(const struct stat *about)
{
    const FileKind kind = S_ISREG(about->st_mode)   ? FILE_IS_REGULAR
                          : S_ISDIR(about->st_mode) ? FILE_IS_FOLDER
                                                    : FILE_IS_SPECIAL;
    return (FileIdentity){kind, (uint64_t)about->st_dev, about->st_ino};
}

FileIdentity system_identify(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 ? identity_of(&about) : (FileIdentity){.kind = FILE_IS_ABSENT};
}

FileIdentity system_identify_stream(FILE *file)
{
    struct stat about;
    return fstat(fileno(file), &about) == 0 ? identity_of(&about)
                                            : (FileIdentity){.kind = FILE_IS_ABSENT};
}

/* Resolves all of `path` but its last name. */
static bool resolve_folder(const char *path, char resolved[PATH_SIZE])
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char folder[PATH_SIZE], tail[PATH_SIZE];
    if (!join(folder, path, (size_t)(name - path), ".") || !join(tail, "/", 1, name))
        return false;
    char *real = realpath(folder, NULL);
    const bool joined = real && join(resolved, real, real[1] ? strlen(real) : 0, tail);
    free(real);
    return joined;
}

bool system_resolve(const char *path, char resolved[PATH_SIZE])
{
    char link[PATH_SIZE], next[PATH_SIZE];
    for (int links = 0; links < MAX_LINKS; links++, path = next) {
        if (!resolve_folder(path, resolved))
            return false;
        const ssize_t length = readlink(resolved, link, sizeof link - 1);
        if (length < 0)
            return errno == EINVAL || errno == ENOENT;
        link[length] = '\0';
        const size_t folder = (size_t)(strrchr(resolved, '/') + 1 - resolved);
        if (!join(next, resolved, link[0] == '/' ? 0 : folder, link))
            return false;
    }
    errno = ELOOP;
    return false;
}

static int open_draft(char *draft, const char *target)
{
    const int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return descriptor;
    const mode_t mask = umask(0);
    umask(mask);
    mode_t mode = 0666 & ~mask;
    struct stat old;
    if (stat(target, &old) == 0) {
        /* Only root can give a file away, but any member can keep its group. */
        const bool keeps_group = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                                 fchown(descriptor, (uid_t)-1, old.st_gid) == 0;
        mode = old.st_mode & (keeps_group ? 0777 : 0707);
    }
    fchmod(descriptor, mode); /* Some file systems have no permissions to set. */
    return descriptor;
}

bool system_sync(FILE *file)
{
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

static bool replace_file(const char *draft, const char *target)
{
    return rename(draft, target) == 0;
}

#endif

void system_init(void)
{
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    prepare_process();
}

bool system_is_null_device(FileIdentity file)
{
    return is_same_file(file, system_identify(NULL_DEVICE));
}

FILE *system_create_draft(const char *target, char draft[PATH_SIZE])
{
    if (access(target, W_OK) != 0 && errno != ENOENT)
        return NULL;
    if (!join(draft, target, (size_t)(strrchr(target, SEPARATOR) + 1 - target), DRAFT_NAME))
        return NULL;
    errno = EMFILE;
    for (int i = 0; i < MAX_DRAFTS; i++) {
        if (drafts[i].path)
            continue;
        drafts[i].descriptor = open_draft(draft, target);
        if (drafts[i].descriptor < 0)
            break;
        drafts[i].path = draft;
        return fdopen(drafts[i].descriptor, "wb");
    }
    return NULL;
}

bool system_publish_draft(const char *draft, const char *target)
{
    if (!replace_file(draft, target))
        return false;
    for (int i = 0; i < MAX_DRAFTS; i++)
        if (drafts[i].path == draft)
            drafts[i].path = NULL;
    return true;
}

void system_remove_drafts(void)
{
    for (int i = 0; i < MAX_DRAFTS; i++) {
        if (drafts[i].path) {
            close(drafts[i].descriptor); /* Windows removes no open file. */
            unlink(drafts[i].path);
        }
    }
}
