/* Checking and indexing a replay that cannot be trusted. Each list is walked once to count its
 * items, and again to fill an index of that size. Nothing here depends on the state's layout or on
 * behaviour, so the file of any release opens. */
#include <inttypes.h>

#include "base/error.h"
#include "base/float_mode.h"
#include "base/slot_list.h"
#include "replay/replay.h"

#define fail_damaged(error, ...) hsim_fail(error, HSIM_ERROR_BAD_REPLAY, __VA_ARGS__)

static HsimStatus read_header(const void *bytes, size_t size, ReplayHeader *header,
                              HsimError *error)
{
    if (!bytes)
        return fail_on_null(error, "bytes");
    if (size > HSIM_MAX_REPLAY_BYTES)
        return hsim_fail(error, HSIM_ERROR_LIMIT, "replay: wanted at most %zu bytes, found %zu",
                         HSIM_MAX_REPLAY_BYTES, size);
    if (size < sizeof *header)
        return fail_damaged(error, "replay is cut short: wanted %zu bytes or more, found %zu",
                            sizeof *header, size);
    memcpy(header, bytes, sizeof *header);
    if (memcmp(header->magic, HSIM_REPLAY_MAGIC, sizeof header->magic) != 0)
        return fail_damaged(
            error, "not a replay: wanted it to start with " HSIM_REPLAY_MAGIC ", found \"%.8s\"",
            header->magic);
    if (header->size != size)
        return fail_damaged(error, "replay is %s: wanted %" PRIu64 " bytes, found %zu",
                            size < header->size ? "cut short" : "too long", header->size, size);
    const uint64_t sum = hsim_replay_checksum(bytes, size);
    if (sum != header->checksum)
        return fail_damaged(error,
                            "replay is damaged: wanted checksum %016" PRIx64 ", found %016" PRIx64,
                            header->checksum, sum);
    if (header->format_version != REPLAY_FORMAT_VERSION)
        return hsim_fail(error, HSIM_ERROR_VERSION,
                         "replay: wanted format version %d, found %" PRIu32, REPLAY_FORMAT_VERSION,
                         header->format_version);
    return HSIM_OK;
}

static HsimStatus fail_overrun(HsimError *error)
{
    return fail_damaged(error, "wanted whole entries, found one that runs past the end");
}

static HsimStatus read_text(HsimReplay *replay, Reader *section, const char **text,
                            HsimError *error)
{
    const Reader span = hsim_read_span(section);
    if (span.overrun)
        return fail_overrun(error);
    char *copy = hsim_allocate(&replay->allocator, span.left + 1, 1, error);
    if (!copy)
        return HSIM_ERROR_NO_MEMORY;
    memcpy(copy, span.at, span.left);
    hsim_text_make_safe(copy);
    *text = copy;
    return HSIM_OK;
}

static HsimStatus check_within(HsimError *error, const char *name, uint64_t value, uint64_t low,
                               uint64_t high)
{
    if (value >= low && value <= high)
        return HSIM_OK;
    return fail_damaged(error, "%s: wanted %" PRIu64 " to %" PRIu64 ", found %" PRIu64, name, low,
                        high, value);
}

static HsimStatus check_record(const FieldTable *table, const void *object, HsimError *error)
{
    return hsim_fields_check(table, object, NULL, error) == HSIM_OK ? HSIM_OK
                                                                    : HSIM_ERROR_BAD_REPLAY;
}

static HsimStatus read_settings(HsimReplay *replay, Reader section, HsimError *error)
{
    ReplaySettings settings = {.def = hsim_world_def()};
    hsim_read_fields(hsim_read_span(&section), &hsim_replay_settings_fields, &settings);
    const HsimWorldDef *def = &settings.def;
    HsimReplayInfo *info = &replay->info;
    replay->def = *def;
    info->track_hash = settings.track_hash;
    info->track_extended_hash = settings.track_extended_hash;
    info->tick_rate = def->tick_rate;
    info->max_bikes = def->max_bikes;
    info->seed = settings.seed;
    info->first_tick = settings.first_tick;
    info->last_tick = settings.last_tick;

    HsimStatus status = read_text(replay, &section, &info->library_version, error);
    if (status == HSIM_OK)
        status = read_text(replay, &section, &info->track_name, error);
    if (status == HSIM_OK)
        status = check_record(&hsim_replay_settings_fields, &settings, error);
    if (status == HSIM_OK)
        status = check_within(error, "last_tick", info->last_tick, info->first_tick,
                              info->first_tick + HSIM_MAX_REPLAY_BYTES / sizeof(uint64_t));
    return status;
}

static HsimStatus read_track(HsimReplay *replay, Reader section, HsimError *error)
{
    (void)error; /* The track is checked when a player loads it. */
    replay->track = section;
    replay->info.has_track = true;
    return HSIM_OK;
}

static HsimStatus check_tick_count(const HsimReplay *replay, uint64_t found, HsimError *error)
{
    const uint64_t wanted = replay->info.last_tick - replay->info.first_tick;
    if (found == wanted)
        return HSIM_OK;
    return fail_damaged(error, "wanted %" PRIu64 " ticks, found %" PRIu64, wanted, found);
}

/* Counts the commands, and fills their index if it has been allocated. */
static HsimStatus walk_commands(HsimReplay *replay, Reader log, HsimError *error)
{
    HsimBikeId named[HSIM_MAX_BIKES] = {0};
    uint32_t ticks = 0;
    uint32_t count = 0;
    while (log.left > 0) {
        const uint8_t entry = hsim_read_u8(&log);
        StoredCommand command = {.ticks_before = ticks, .kind = HSIM_COMMAND_SET_INTENT};
        Reader arguments;
        if (entry == LOG_TICK) {
            ticks++;
            continue;
        }
        if (entry == LOG_COMMAND) {
            command.kind = (HsimCommandKind)hsim_read_u8(&log);
            command.bike = hsim_read_u32(&log);
            arguments = hsim_read_span(&log);
            if (command.bike != 0)
                named[slot_of(command.bike)] = command.bike;
        } else if (entry >= LOG_INTENT && named[entry - LOG_INTENT] != 0) {
            command.bike = named[entry - LOG_INTENT];
            arguments = hsim_read_bytes(&log, sizeof(HsimPackedIntent));
        } else {
            return fail_damaged(
                error, "wanted a tick, a command or a known bike's intent, found %d", entry);
        }
        command.offset = (uint32_t)(arguments.at - replay->file);
        command.size = (uint32_t)arguments.left;
        if (replay->commands)
            replay->commands[count] = command;
        count++;
    }
    replay->info.input_count = count;
    return log.overrun ? fail_overrun(error) : check_tick_count(replay, ticks, error);
}

static HsimStatus read_commands(HsimReplay *replay, Reader section, HsimError *error)
{
    const HsimStatus status = walk_commands(replay, section, error);
    if (status != HSIM_OK)
        return status;
    replay->commands =
        hsim_allocate(&replay->allocator, replay->info.input_count, sizeof(StoredCommand), error);
    return replay->commands ? walk_commands(replay, section, error) : HSIM_ERROR_NO_MEMORY;
}

static HsimStatus read_hashes(HsimReplay *replay, Reader section, HsimError *error)
{
    HsimReplayInfo *info = &replay->info;
    const uint64_t size = (info->last_tick - info->first_tick + 1) * sizeof(uint64_t);
    if (section.left != size)
        return fail_damaged(error, "wanted %" PRIu64 " bytes, found %zu", size, section.left);
    replay->hashes = section.at;
    info->hash = recorded_hash(replay, info->last_tick);
    return HSIM_OK;
}

static HsimStatus read_keyframe(Reader *section, HsimKeyframe *keyframe, HsimError *error)
{
    const uint64_t tick = hsim_read_u64(section);
    const Reader save = hsim_read_span(section);
    if (save.overrun)
        return fail_overrun(error);
    HsimSaveInfo info;
    const HsimStatus status = hsim_save_get_info(save.at, save.left, &info, error);
    if (status != HSIM_OK)
        return status == HSIM_ERROR_VERSION ? status : HSIM_ERROR_BAD_REPLAY;
    *keyframe = (HsimKeyframe){tick, info.hash, save.at, info.size};
    return HSIM_OK;
}

/* Counts the keyframes, and fills their index if it has been allocated. There must be one at the
 * first tick and one at the last. Two share a tick only in a replay of no ticks. */
static HsimStatus walk_keyframes(HsimReplay *replay, Reader section, HsimError *error)
{
    const HsimReplayInfo *info = &replay->info;
    uint64_t earliest = info->first_tick;
    uint64_t latest = info->first_tick;
    for (uint32_t count = 1;; count++) {
        HsimKeyframe keyframe;
        HsimStatus status = read_keyframe(&section, &keyframe, error);
        if (status == HSIM_OK)
            status = check_within(error, "tick", keyframe.tick, earliest, latest);
        if (status != HSIM_OK) {
            hsim_error_prefix(error, "keyframe %" PRIu32 ": ", count - 1);
            return status;
        }
        if (replay->keyframes)
            replay->keyframes[count - 1] = keyframe;
        replay->info.keyframe_count = count;
        const uint64_t left = info->last_tick - keyframe.tick;
        if (left == 0 && count > 1)
            return check_within(error, "bytes after the last", section.left, 0, 0);
        earliest = keyframe.tick + (left > 0 ? 1 : 0);
        latest =
            keyframe.tick + (left < HSIM_MAX_KEYFRAME_INTERVAL ? left : HSIM_MAX_KEYFRAME_INTERVAL);
    }
}

static HsimStatus read_keyframes(HsimReplay *replay, Reader section, HsimError *error)
{
    const HsimStatus status = walk_keyframes(replay, section, error);
    if (status != HSIM_OK)
        return status;
    replay->keyframes =
        hsim_allocate(&replay->allocator, replay->info.keyframe_count, sizeof(HsimKeyframe), error);
    return replay->keyframes ? walk_keyframes(replay, section, error) : HSIM_ERROR_NO_MEMORY;
}

static HsimStatus read_result(Reader *section, const FieldTable *table, void *object,
                              HsimError *error)
{
    hsim_read_fields(hsim_read_span(section), table, object);
    return section->overrun ? fail_overrun(error) : check_record(table, object, error);
}

static HsimStatus read_results(HsimReplay *replay, Reader section, HsimError *error)
{
    HsimReplayInfo *info = &replay->info;
    HsimRaceProgress *standings =
        hsim_allocate(&replay->allocator, info->max_bikes, sizeof *standings, error);
    if (!standings)
        return HSIM_ERROR_NO_MEMORY;
    info->standings = standings;
    HsimStatus status = read_result(&section, &hsim_race_state_fields, &info->race, error);
    info->standing_count = hsim_read_u32(&section);
    if (status == HSIM_OK)
        status = check_within(error, "standings", info->standing_count, 0, info->max_bikes);
    for (uint32_t i = 0; status == HSIM_OK && i < info->standing_count; i++)
        status = read_result(&section, &hsim_progress_fields, &standings[i], error);
    return status == HSIM_OK && section.overrun ? fail_overrun(error) : status;
}

static HsimStatus find_sections(Reader file, Reader sections[SECTION_COUNT], HsimError *error)
{
    while (file.left > 0) {
        const Reader tag = hsim_read_bytes(&file, TAG_SIZE);
        const Reader contents = hsim_read_span(&file);
        if (file.overrun)
            return fail_damaged(error,
                                "replay: wanted whole sections, found one that runs past the end");
        for (uint32_t i = 0; i < SECTION_COUNT; i++) {
            if (memcmp(tag.at, hsim_section_tags[i], TAG_SIZE) != 0)
                continue;
            if (sections[i].at)
                return fail_damaged(error, "replay: wanted one %s section, found two",
                                    hsim_section_tags[i]);
            sections[i] = contents;
        }
    }
    return HSIM_OK;
}

static HsimStatus read_sections(HsimReplay *replay, size_t size, HsimError *error)
{
    static HsimStatus (*const READERS[SECTION_COUNT])(HsimReplay *, Reader, HsimError *) = {
        [SECTION_SETTINGS] = read_settings,   [SECTION_TRACK] = read_track,
        [SECTION_COMMANDS] = read_commands,   [SECTION_HASHES] = read_hashes,
        [SECTION_KEYFRAMES] = read_keyframes, [SECTION_RESULTS] = read_results,
    };
    const Reader body = {.at = replay->file + sizeof(ReplayHeader),
                         .left = size - sizeof(ReplayHeader)};
    Reader sections[SECTION_COUNT] = {0};
    HsimStatus status = find_sections(body, sections, error);
    for (uint32_t i = 0; status == HSIM_OK && i < SECTION_COUNT; i++) {
        if (sections[i].at)
            status = READERS[i](replay, sections[i], error);
        else if (i != SECTION_TRACK)
            status = fail_damaged(error, "wanted this section, found none");
        if (status != HSIM_OK) {
            hsim_error_prefix(error, "replay: %s: ", hsim_section_tags[i]);
            return fail_as(error, status);
        }
    }
    return status;
}

HsimReplay *hsim_replay_open(const void *bytes, size_t size, const HsimAllocator *allocator,
                             HsimError *error)
{
    const HsimAllocator chosen = allocator ? *allocator : (HsimAllocator){0};
    ReplayHeader header;
    if (hsim_allocator_check(&chosen, error) != HSIM_OK ||
        read_header(bytes, size, &header, error) != HSIM_OK)
        return NULL;
    HsimReplay *replay = hsim_allocate(&chosen, 1, sizeof *replay, error);
    if (!replay)
        return NULL;
    replay->allocator = chosen;
    replay->info.format_version = header.format_version;
    replay->info.behaviour_version = header.behaviour_version;
    replay->file = hsim_duplicate(&chosen, bytes, size, 1, error);

    const FloatMode host = float_mode_enter();
    const bool opened = replay->file && read_sections(replay, size, error) == HSIM_OK;
    float_mode_leave(host);
    if (opened)
        return replay;
    hsim_replay_destroy(replay);
    return NULL;
}

void hsim_replay_destroy(HsimReplay *replay)
{
    if (!replay)
        return;
    const HsimAllocator allocator = replay->allocator;
    hsim_release(&allocator, replay->info.library_version);
    hsim_release(&allocator, replay->info.track_name);
    hsim_release(&allocator, replay->info.standings);
    hsim_release(&allocator, replay->commands);
    hsim_release(&allocator, replay->keyframes);
    hsim_release(&allocator, replay->file);
    hsim_release(&allocator, replay);
}
