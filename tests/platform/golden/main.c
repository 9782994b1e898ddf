/* The golden hashes. This program needs only standard C, so that it runs on every platform, and
 * its checks report in TAP. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "host_mode.h"
#include "scene.h"

static const char USAGE[] = "usage: golden FOLDER COMMAND\n"
                            "  update          write FOLDER/hashes.txt\n"
                            "  widths          check it on every vector unit\n"
                            "  modes           check that no mode of the host changes a scene\n"
                            "  record FILE     write a replay\n"
                            "  verify FILE...  re-simulate replays\n";

typedef struct Line {
    char text[256];
} Line;

static uint32_t checks, failures;

static void report(bool passed, const char *subject, const char *condition)
{
    failures += !passed;
    printf("%s %" PRIu32 " %s: %s\n", passed ? "ok" : "not ok", ++checks, subject, condition);
    fflush(stdout);
}

/* Plays a scene in the mode that the thread is in, which it then resets. */
static Line play(const GoldenScene *scene, GoldenRun run)
{
    run.host_mode = host_mode_signature();
    scene->play(&run);
    NEED(&run, run.hash != 0);
    host_mode_reset();

    Line line;
    const size_t length = (size_t)snprintf(line.text, sizeof line.text, "%-9s %016" PRIx64 " ",
                                           scene->name, run.hash);
    snprintf(line.text + length, sizeof line.text - length, scene->facts, run.facts[0],
             run.facts[1], run.facts[2], run.facts[3]);
    return line;
}

static void check(const GoldenScene *scene, GoldenRun run, const char *wanted,
                  const char *condition)
{
    const Line line = play(scene, run);
    const bool same = strstr(wanted, line.text);
    report(same, scene->name, condition);
    if (!same)
        fprintf(stderr, "%s: found %s\n", condition, line.text);
}

static void check_widths(GoldenRun run)
{
    const GoldenBytes golden = read_whole(file_in(&run, "hashes.txt").text);
    for (run.simd = HSIM_SIMD_SCALAR; run.simd < HSIM_SIMD_COUNT; run.simd++)
        for (size_t i = 0; i < SCENE_COUNT && hsim_simd_available(run.simd); i++)
            check(&SCENES[i], run, golden.data, hsim_simd_name(run.simd));
    free(golden.data);
}

static void check_modes(GoldenRun run)
{
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        const Line plain = play(&SCENES[i], run);
        for (const HostMode *mode = HOST_MODES; mode->name; mode++) {
            if (mode->enter())
                check(&SCENES[i], run, plain.text, mode->name);
            else
                report(true, SCENES[i].name, "# SKIP this system lacks a mode");
        }
    }
}

static void check_replays(GoldenRun run, char **paths)
{
    for (; *paths; paths++) {
        const GoldenBytes replay = read_whole(*paths);
        report(verify_replay(&run, replay) > 0, *paths, "verifies");
        free(replay.data);
    }
}

static int write_whole(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    const bool written = file && fwrite(bytes, 1, size, file) == size;
    if (file && fclose(file) == 0 && written)
        return EXIT_SUCCESS;
    perror(path);
    return EXIT_FAILURE;
}

static int update(GoldenRun run)
{
    char text[8192] = "# Scene, hash, and a fact that it stands for. ./dev golden writes this.\n";
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        const size_t length = strlen(text);
        snprintf(text + length, sizeof text - length, "%s\n", play(&SCENES[i], run).text);
    }
    fputs(text, stdout);
    return write_whole(file_in(&run, "hashes.txt").text, text, strlen(text));
}

static int record(GoldenRun run, const char *path)
{
    const GoldenBytes replay = record_race(&run);
    const int status = write_whole(path, replay.data, replay.size);
    free(replay.data);
    return status;
}

int main(int argc, char **argv)
{
    const char *command = argc > 2 ? argv[2] : "";
    host_mode_reset(); /* A program linked with -ffast-math starts in flush-to-zero. */
    const GoldenRun run = {.folder = argv[1], .host_mode = host_mode_signature()};
    if (strcmp(command, "update") == 0)
        return update(run);
    if (strcmp(command, "record") == 0 && argc == 4)
        return record(run, argv[3]);

    if (strcmp(command, "widths") == 0) {
        check_widths(run);
    } else if (strcmp(command, "modes") == 0) {
        check_modes(run);
    } else if (strcmp(command, "verify") == 0) {
        check_replays(run, argv + 3);
    } else {
        fputs(USAGE, stderr);
        return EXIT_FAILURE;
    }
    printf("1..%" PRIu32 "\n", checks);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
