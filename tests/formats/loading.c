#include "formats/loading.h"

#include <sys/stat.h>

#if defined(_WIN32)
#include <direct.h>
#define make_folder(path) _mkdir(path)
#else
#define make_folder(path) mkdir(path, 0777)
#endif

char *with_quotes(const char *json)
{
    const size_t size = strlen(json) + 1;
    char *text = malloc(size);
    assert_non_null(text);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(json[i] == '\'' ? '"' : json[i]);
    return text;
}

HsimTrack *try_parse(const char *json, const HsimLoadOptions *options, HsimError *error)
{
    HsimLoadOptions named = options ? *options : hsim_load_options();
    named.path = "bay.json";
    char *text = with_quotes(json);
    HsimTrack *track = hsim_track_parse(text, strlen(text), &named, error);
    free(text);
    return track;
}

HsimTrack *parse_track(const char *json, const HsimLoadOptions *options)
{
    HsimError error;
    HsimTrack *track = try_parse(json, options, &error);
    if (!track)
        fail_msg("%s", error.message);
    return track;
}

uint64_t hash_of(const char *json)
{
    HsimTrack *track = parse_track(json, NULL);
    const uint64_t hash = hsim_track_info(track)->hash;
    hsim_track_destroy(track);
    return hash;
}

void assert_error(const HsimError *error, HsimStatus status, const char *message)
{
    char *part = with_quotes(message);
    assert_contains(error->message, part);
    free(part);
    if (error->status != status)
        fail_msg("wanted status %d, found %d: %s", status, error->status, error->message);
}

void assert_all_refused(const Refusal *refusals, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        CountingAllocator counter = {0};
        HsimLoadOptions options = hsim_load_options();
        options.allocator = counting_allocator(&counter);
        HsimError error;
        if (try_parse(refusals[i].json, &options, &error))
            fail_msg("loaded, though it should fail with: %s", refusals[i].message);
        assert_error(&error, refusals[i].status, refusals[i].message);
        assert_contains(error.message, "bay.json: ");
        assert_null(try_parse(refusals[i].json, &options, NULL));
        assert_int_equal(counter.live, 0);
    }
}

HsimLoadOptions skipping_missing(void)
{
    HsimLoadOptions options = hsim_load_options();
    options.skip_missing = true;
    return options;
}

uint32_t count_notices(const HsimTrack *track, HsimNoticeKind kind, const char *part)
{
    const HsimTrackInfo *info = hsim_track_info(track);
    uint32_t count = 0;
    for (uint32_t i = 0; i < info->notice_count; i++)
        count += info->notices[i].kind == kind && strstr(info->notices[i].message, part);
    return count;
}

HsimRayHit ground_at(const HsimTrack *track, float x, float z)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    HsimWorld *world = make_world(&def);
    const HsimRay ray = {{x, 200.0f, z}, {0.0f, -1.0f, 0.0f}, 400.0f};
    HsimRayHit hit;
    assert_ok(hsim_ground_ray(world, &ray, &hit));
    hsim_world_destroy(world);
    return hit;
}

void assert_survives_failed_allocations(HsimTrack *(*make)(HsimAllocator, HsimError *))
{
    for (size_t fail_at = 1;; fail_at++) {
        CountingAllocator counter = {.fail_at = fail_at, .fill = 0xA5};
        HsimError error = {0};
        HsimTrack *track = make(counting_allocator(&counter), &error);
        const bool made = track != NULL;
        hsim_track_destroy(track);
        assert_int_equal(counter.live, 0);
        if (made) {
            assert_true(fail_at > 1 && counter.allocations < fail_at);
            return;
        }
        assert_error(&error, HSIM_ERROR_NO_MEMORY, "out of memory");
    }
}

Path write_scratch_file(const char *relative, const void *bytes, size_t size)
{
    Path path = build_path(relative);
    char *slash = path.text + strlen(path.text) - strlen(relative);
    while ((slash = strchr(slash + 1, '/')) != NULL) {
        *slash = '\0';
        make_folder(path.text);
        *slash = '/';
    }
    FILE *file = fopen(path.text, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

void assert_all_skipped(const Refusal *refusals, size_t count)
{
    const HsimLoadOptions options = skipping_missing();
    for (size_t i = 0; i < count; i++) {
        HsimTrack *track = parse_track(refusals[i].json, &options);
        char *message = with_quotes(refusals[i].message);
        if (count_notices(track, HSIM_NOTICE_LEFT_OUT, message) != 1)
            fail_msg("no notice holds: %s", message);
        free(message);
        hsim_track_destroy(track);
    }
}
