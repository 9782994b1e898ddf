#include "replay/journal.h"

#include "world/commands.h"

/* A bool among a command's arguments takes four bytes. */
#define MAX_ARGUMENTS_SIZE (4 * sizeof(HsimCommand))

/* The two hashes by which an entry can name one state. */
typedef struct StateHashes {
    uint64_t after_tick, after_command;
} StateHashes;

static size_t max_entry_size(const Journal *journal)
{
    return ENTRY_HEADER_SIZE + MAX_ARGUMENTS_SIZE + journal->save_size;
}

/* The room must have been reserved. */
static inline void append(Buffer *buffer, const void *bytes, size_t size)
{
    ASSERT(size <= buffer->capacity - buffer->size);
    memcpy((uint8_t *)buffer->data + buffer->size, bytes, size);
    buffer->size += size;
}

/* The caller writes the rest of the entry as a span. */
static void begin_entry(Journal *journal, uint64_t hash, uint32_t kind, HsimBikeId bike)
{
    const JournalEntry entry = {.hash = hash, .kind = kind, .bike = bike};
    append(&journal->entries.buffer, &entry, offsetof(JournalEntry, size));
}

static void write_save(Journal *journal, const HsimWorld *world)
{
    hsim_write_u32(&journal->entries, (uint32_t)journal->save_size);
    hsim_world_save(world, hsim_write_room(&journal->entries, journal->save_size),
                    journal->save_size, NULL);
}

/* Moves the end, and the window behind it, over the entries that have been written. */
static void advance(Journal *journal)
{
    const Buffer *entries = &journal->entries.buffer;
    ASSERT(!journal->entries.failed);
    const uint32_t ticks_before = journal->end.ticks;
    while (journal->end.offset < entries->size)
        journal_next(entries, &journal->end);
    ASSERT(journal->end.offset == entries->size);
    if (journal->end.ticks == ticks_before)
        return;
    for (JournalCursor next = journal->window_start; next.offset < entries->size;) {
        journal_next(entries, &next);
        if ((int64_t)journal->end.ticks - next.ticks <= journal->rollback_window)
            return;
        journal->window_start = next;
    }
}

static bool keyframe_is_due(const Journal *journal)
{
    const JournalCursor *end = &journal->end;
    if (end->ticks == 0 || (journal->first_tick + end->ticks) % journal->keyframe_interval == 0)
        return true;
    /* A branch that is put back widens the gap between the keyframes on either side of it. */
    const uint32_t branch_ticks = end->last_keyframe <= journal->fork.ticks
                                      ? journal->branch_end.ticks - journal->fork.ticks
                                      : 0;
    return end->ticks + 1 - end->last_keyframe + branch_ticks >= HSIM_MAX_KEYFRAME_INTERVAL;
}

void hsim_journal_add_tick(Journal *journal, const HsimWorld *world)
{
    journal->digest.valid = false;
    begin_entry(journal, hsim_world_hash(world), ENTRY_TICK, 0);
    if (keyframe_is_due(journal))
        write_save(journal, world);
    else
        append(&journal->entries.buffer, &(uint32_t){0}, sizeof(uint32_t));
    advance(journal);
}

/* Moves `cursor` to just after the entry that left `state`, if there is one. It takes the latest
 * tick that has one, and the earliest within that tick, so that commands which changed nothing do
 * not pile up as a host returns there again and again. */
static bool find_state(const Buffer *entries, StateHashes state, JournalCursor *cursor)
{
    bool found = false;
    JournalCursor best = *cursor;
    for (JournalCursor at = best; at.offset < entries->size;) {
        const uint64_t hash = journal_next(entries, &at).hash;
        if ((hash == state.after_tick || hash == state.after_command) &&
            (!found || at.ticks > best.ticks)) {
            best = at;
            found = true;
        }
    }
    *cursor = best;
    return found;
}

/* Here too the room must have been reserved. */
static void insert(Buffer *buffer, size_t offset, const void *bytes, size_t size)
{
    ASSERT(offset <= buffer->size && size <= buffer->capacity - buffer->size);
    uint8_t *at = (uint8_t *)buffer->data + offset;
    memmove(at + size, at, buffer->size - offset);
    memcpy(at, bytes, size);
    buffer->size += size;
}

static void truncate_to(Journal *journal, JournalCursor end)
{
    ASSERT(end.offset >= journal->window_start.offset && end.offset <= journal->end.offset);
    journal->end = end;
    journal->entries.buffer.size = end.offset;
}

static void clear_branch(Journal *journal)
{
    journal->branch.size = 0;
    journal->fork = journal->branch_end = journal->end;
}

/* Rewinds to `state`, which is the world's, if the window holds it. */
static bool rewind_to(Journal *journal, const HsimWorld *world, StateHashes state)
{
    const Buffer *entries = &journal->entries.buffer;
    JournalCursor target = journal->window_start;
    if (!find_state(entries, state, &target))
        return false;
    /* A rollback catches up before the next one begins. A host that is still behind the branch is
     * moving about in a highlight, and the branch is still its present. */
    if (target.offset < entries->size && journal->end.ticks >= journal->branch_end.ticks)
        clear_branch(journal);
    if (target.offset < journal->fork.offset) {
        insert(&journal->branch, 0, (const uint8_t *)entries->data + target.offset,
               journal->fork.offset - target.offset);
        journal->fork = target;
        hsim_world_save(world, journal->fork_save, journal->save_size, NULL);
    }
    truncate_to(journal, target);
    return true;
}

/* Puts the branch back. What was recorded since the fork is rewound if the window holds it all.
 * Otherwise it stays, after the branch and the restore that led to it. */
static void rejoin_branch(Journal *journal)
{
    Buffer *entries = &journal->entries.buffer;
    const JournalCursor fork = journal->fork;
    if (fork.offset >= journal->window_start.offset) {
        truncate_to(journal, fork);
    } else {
        const JournalEntry restore = {.kind = HSIM_COMMAND_RESTORE,
                                      .size = (uint32_t)journal->save_size};
        insert(entries, fork.offset, journal->fork_save, journal->save_size);
        insert(entries, fork.offset, &restore, ENTRY_HEADER_SIZE);
        journal->end = journal->window_start = fork;
    }
    insert(entries, fork.offset, journal->branch.data, journal->branch.size);
    advance(journal);
    clear_branch(journal);
}

/* Returns whether a restore has rewound the journal. If not, it is to be kept as a command. */
static bool try_rewind(Journal *journal, const HsimWorld *world, uint64_t digest)
{
    const StateHashes state = {hsim_world_hash(world), digest};
    /* Returning to a save that has begun one episode begins another, however short that was. */
    if (state.after_tick != journal->restored_hash ||
        journal->end.ticks == journal->restored_ticks) {
        if (rewind_to(journal, world, state))
            return true;
        if (find_state(&journal->branch, state, &(JournalCursor){0})) {
            rejoin_branch(journal);
            if (rewind_to(journal, world, state))
                return true;
        }
    }
    journal->restored_hash = state.after_tick;
    journal->restored_ticks = journal->end.ticks;
    return false;
}

void hsim_journal_add_command(Journal *journal, const HsimWorld *world, const HsimCommand *command)
{
    const bool is_restore = command->kind == HSIM_COMMAND_RESTORE;
    uint64_t digest = 0;
    if (journal->rollback_window != HSIM_NO_ROLLBACK) {
        digest = hsim_digest_update(&journal->digest, world, command);
        if (is_restore && try_rewind(journal, world, digest))
            return;
    }
    const bool has_bike = hsim_command_type(command->kind)->target != TARGET_WORLD;
    begin_entry(journal, digest, command->kind, has_bike ? command->bike : 0);
    /* A save of another layout may be longer than the room that was reserved. */
    if (is_restore && command->as.save.size > journal->save_size)
        write_save(journal, world);
    else
        hsim_write_arguments(&journal->entries, command);
    advance(journal);
}

/* Asks for more than it needs, so that a small buffer does not grow at every entry. */
static bool reserve(Buffer *buffer, size_t extra)
{
    return extra <= buffer->capacity - buffer->size ||
           hsim_buffer_reserve(buffer, 2 * extra, NULL) == HSIM_OK;
}

/* The most that one call adds is the branch and two restores. */
bool hsim_journal_reserve(Journal *journal)
{
    return reserve(&journal->entries.buffer, journal->branch.size + 2 * max_entry_size(journal)) &&
           reserve(&journal->branch, journal->end.offset - journal->window_start.offset);
}

uint64_t hsim_journal_next_file_size(const Journal *journal)
{
    return journal->end.file_size + (journal->branch_end.file_size - journal->fork.file_size) +
           2 * (max_entry_size(journal) + NAMING_FILE_SIZE);
}

bool hsim_journal_start(Journal *journal, const HsimWorld *world, const HsimAllocator *allocator)
{
    journal->entries.buffer.allocator = journal->branch.allocator = *allocator;
    journal->fork_save = hsim_allocate(allocator, 1, journal->save_size, NULL);
    if (!journal->fork_save || !hsim_journal_reserve(journal))
        return false;
    hsim_journal_add_tick(journal, world);
    return true;
}

void hsim_journal_free(Journal *journal)
{
    hsim_release(&journal->branch.allocator, journal->fork_save);
    hsim_buffer_free(&journal->branch);
    hsim_buffer_free(&journal->entries.buffer);
}
