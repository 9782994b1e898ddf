#define _XOPEN_SOURCE 700 /* NOLINT: the name is POSIX's. */

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/common.h"
#include "cli/io/system.h"

#define MAX_LINKS 40

const char NULL_DEVICE[] = "/dev/null", PATH_SEPARATORS[] = "/";

void system_init(void (*on_interrupt)(int))
{
    static const int INTERRUPTS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU};
    const struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(INTERRUPTS); i++)
        if (signal(INTERRUPTS[i], SIG_IGN) != SIG_IGN) /* What nohup ignores stays ignored. */
            sigaction(INTERRUPTS[i], &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* A closed stream's descriptor would go to an output file, along with all that is printed. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open(NULL_DEVICE, O_RDONLY);
}

double monotonic_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool is_terminal(FILE *file)
{
    return isatty(fileno(file));
}

void wait_until_writable(FILE *file)
{
    poll(&(struct pollfd){.fd = fileno(file), .events = POLLOUT}, 1, -1);
}

static FileIdentity identity_of(int stat_result, const struct stat *status)
{
    if (stat_result != 0)
        return (FileIdentity){.kind = FILE_IS_ABSENT};
    const FileKind kind = S_ISREG(status->st_mode)   ? FILE_IS_REGULAR
                          : S_ISDIR(status->st_mode) ? FILE_IS_FOLDER
                                                     : FILE_IS_SPECIAL;
    return (FileIdentity){kind, (uint64_t)status->st_dev, status->st_ino,
                          (uint64_t)status->st_size};
}

FileIdentity identify_path(const char *path)
{
    struct stat status;
    return identity_of(stat(path, &status), &status);
}

FileIdentity identify_stream(FILE *file)
{
    struct stat status;
    return identity_of(fstat(fileno(file), &status), &status);
}

/* realpath() will not do, because it refuses a link to a file that does not exist yet. */
bool follow_links(char path[PATH_SIZE])
{
    for (int links = 0; links < MAX_LINKS; links++) {
        char link[PATH_SIZE] = "";
        if (readlink(path, link, sizeof link - 1) < 0)
            return errno == EINVAL || errno == ENOENT;
        const char *slash = strrchr(path, '/');
        const int kept = slash && link[0] != '/' ? (int)(slash + 1 - path) : 0;
        if (snprintf(path + kept, (size_t)(PATH_SIZE - kept), "%s", link) >= PATH_SIZE - kept)
            break;
    }
    errno = ELOOP;
    return false;
}

FILE *create_replacement(const char *path, const char *target)
{
    struct stat old;
    const bool exists = stat(target, &old) == 0;
    if (exists && access(target, W_OK) != 0)
        return NULL;
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
    if (file >= 0 && exists) {
        /* Only root can give a file away, but any member can keep its group. */
        const bool keeps_group =
            fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, (uid_t)-1, old.st_gid) == 0;
        fchmod(file, old.st_mode & (keeps_group ? 0777 : 0707));
    }
    return file < 0 ? NULL : fdopen(file, "wb");
}

bool sync_file(FILE *file)
{
    return fsync(fileno(file)) == 0 || errno == EINVAL;
}

bool replace_file(const char *path, const char *target)
{
    return rename(path, target) == 0;
}
