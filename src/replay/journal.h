/* What a recorder keeps: an entry for each tick and each command, with a hash of the state that it
 * left. The hashes show when a restore returns to a recorded state.
 *
 * A return within the rollback window rewinds the journal. The entries that this cuts off are set
 * aside as a branch, because the host may only be showing a highlight and may come back to them:
 *
 *                  fork           branch_end
 *     entries  ------+--------------+            cut off by the rewind
 *                    +------- end                recorded since
 */
#ifndef HSIM_REPLAY_JOURNAL_H
#define HSIM_REPLAY_JOURNAL_H

#include "base/slot_list.h"
#include "replay/digest.h"
#include "replay/format.h"

/* The kind of a tick's entry, and of the first entry, which holds the starting state. */
#define ENTRY_TICK UINT32_MAX

/* It is followed by `size` bytes: a command's arguments, or a tick's keyframe if it has one. */
typedef struct JournalEntry {
    uint64_t hash; /* After a tick, the world's hash. After a command, its StateDigest. */
    uint32_t kind; /* An HsimCommandKind, or ENTRY_TICK. */
    HsimBikeId bike;
    uint32_t size;
} JournalEntry;

/* Entries are packed end to end, so they have no alignment. */
#define ENTRY_HEADER_SIZE (offsetof(JournalEntry, size) + sizeof(uint32_t))

/* A position between two entries, with totals of the entries before it. */
typedef struct JournalCursor {
    size_t offset;
    uint32_t ticks;         /* Entries of kind ENTRY_TICK. */
    uint32_t last_keyframe; /* What `ticks` was after the latest keyframe. */
    uint64_t file_size;     /* They take no more than this in a replay. */
} JournalCursor;

typedef struct Journal {
    uint64_t first_tick;
    uint32_t keyframe_interval;
    int32_t rollback_window; /* Ticks, or HSIM_NO_ROLLBACK. */
    size_t save_size;

    Writer entries;
    JournalCursor end;
    JournalCursor window_start; /* It never moves back, so rewinds cannot add up. */
    StateDigest digest;

    Buffer branch;
    JournalCursor fork, branch_end;
    void *fork_save;

    /* The world's hash after the latest restore that was kept as a command, and end.ticks then. */
    uint64_t restored_hash;
    uint32_t restored_ticks;
} Journal;

/* Takes the settings at the top of `journal`, whose other members must be zero, and adds the first
 * entry. Returns false if there is no memory. */
bool hsim_journal_start(Journal *journal, const HsimWorld *world, const HsimAllocator *allocator);
void hsim_journal_free(Journal *journal);

/* Makes room for one call of either function below, so that neither can fail halfway. */
bool hsim_journal_reserve(Journal *journal);
void hsim_journal_add_tick(Journal *journal, const HsimWorld *world);
void hsim_journal_add_command(Journal *journal, const HsimWorld *world, const HsimCommand *command);

/* The most that end.file_size can be after one more of those calls. */
uint64_t hsim_journal_next_file_size(const Journal *journal);

/* What it costs at most to name the bike in every slot, which a restore can make necessary. */
#define NAMING_FILE_SIZE ((uint64_t)SHORT_INTENT_SLOTS * COMMAND_HEADER_SIZE)

/* Reads the entry at `cursor`, and moves the cursor past it and past its bytes. */
static inline JournalEntry journal_next(const Buffer *entries, JournalCursor *cursor)
{
    const uint8_t *header = (const uint8_t *)entries->data + cursor->offset;
    JournalEntry entry;
    ASSERT(cursor->offset + ENTRY_HEADER_SIZE <= entries->size);
    /* Copied member by member, the entry stays in registers. */
    memcpy(&entry.hash, header + offsetof(JournalEntry, hash), sizeof entry.hash);
    memcpy(&entry.kind, header + offsetof(JournalEntry, kind), sizeof entry.kind);
    memcpy(&entry.bike, header + offsetof(JournalEntry, bike), sizeof entry.bike);
    memcpy(&entry.size, header + offsetof(JournalEntry, size), sizeof entry.size);
    cursor->offset += ENTRY_HEADER_SIZE + entry.size;
    cursor->file_size += sizeof(uint8_t) + entry.size;
    if (entry.kind == ENTRY_TICK) {
        cursor->ticks++;
        cursor->file_size += sizeof entry.hash + (entry.size > 0 ? KEYFRAME_HEADER_SIZE : 0);
        cursor->last_keyframe = entry.size > 0 ? cursor->ticks : cursor->last_keyframe;
    } else if (entry.kind != HSIM_COMMAND_SET_INTENT || slot_of(entry.bike) >= SHORT_INTENT_SLOTS) {
        cursor->file_size += COMMAND_HEADER_SIZE;
        cursor->file_size += entry.kind == HSIM_COMMAND_RESTORE ? NAMING_FILE_SIZE : 0;
    }
    return entry;
}

#endif
