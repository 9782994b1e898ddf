/* Recording a world, and playing, seeking and verifying the recording.
 *
 * A replay counts ticks from the world's tick when recording began. That count stays equal to the
 * world's own unless the recording holds a reset, or a restore that did not rewind it. The state
 * "at" a tick is the one just after the step to it, before the commands that were then issued; but
 * the state at the last tick is the one in which the recording ended. */
#ifndef HOVERSIM_REPLAY_H
#define HOVERSIM_REPLAY_H

#include "base.h"
#include "command.h"
#include "race.h"
#include "snapshot.h"

HSIM_BEGIN_DECLS

/** The first eight bytes of every replay. */
#define HSIM_REPLAY_MAGIC "HSIMPLAY"
#define HSIM_MAX_REPLAY_BYTES ((size_t)1024 * 1024 * 1024)
/** The most ticks from one keyframe to the next, which bounds the time that a seek takes. */
#define HSIM_MAX_KEYFRAME_INTERVAL 14400
/** The longest rollback window, in ticks. */
#define HSIM_MAX_ROLLBACK_WINDOW 14400
/** The rollback window of a recorder that keeps every restore as a command. */
#define HSIM_NO_ROLLBACK (-1)
/** Room for any command as JSON, its terminator included. */
#define HSIM_COMMAND_JSON_SIZE 2048

/** Watches one world and keeps all that happens to it. */
typedef struct HsimRecorder HsimRecorder;
/** An opened recording. It is immutable, and may be shared by players and threads. */
typedef struct HsimReplay HsimReplay;
/** A world that is driven by a replay. */
typedef struct HsimPlayer HsimPlayer;

/** A NULL pointer to one stands for hsim_recorder_def(). */
typedef struct HsimRecorderDef {
    /** True, the default, makes the replay self-contained. False keeps only the track's hash, and
     * whoever plays the replay must bring the track. */
    bool embed_track;
    /** Ticks, up to the limit; 0, the default, is 15 seconds. Keyframes fall on its multiples, so
     * recordings that began at different ticks share them. */
    uint32_t keyframe_interval;
    HsimAllocator allocator;
    /** How many ticks a restore may rewind the recording, up to the limit; 0, the default, is 2
     * seconds. A host that runs episodes shorter than that needs HSIM_NO_ROLLBACK. */
    int32_t rollback_window;
    /** The size at which recording stops; 0, the default, is HSIM_MAX_REPLAY_BYTES. */
    uint32_t max_bytes;
    bool initialised; /**< set by hsim_recorder_def(), whose result is thus never all zero */
} HsimRecorderDef;

/** What a replay holds. Its pointers live as long as the replay. */
typedef struct HsimReplayInfo {
    uint32_t format_version, behaviour_version;
    const char *library_version; /**< of the release that recorded it */
    const char *track_name;      /**< both are UTF-8, free of control characters */
    uint64_t track_hash;
    bool has_track;
    uint32_t tick_rate, max_bikes;
    uint64_t seed; /**< in force at the first tick */
    uint64_t first_tick, last_tick;
    uint64_t hash; /**< the world's, when the recording ended */
    uint32_t input_count;
    uint32_t keyframe_count; /**< 2 or more: the first is the start, and the last the end */
    HsimRaceState race;      /**< when the recording ended, as are the standings */
    const HsimRaceProgress *standings;
    uint32_t standing_count;
    uint64_t track_extended_hash; /**< 0 in a replay of behaviour version 1, which lacks it */
} HsimReplayInfo;

/** A command, and the tick after which it was issued. That of an added bike holds its new id. */
typedef struct HsimReplayInput {
    uint64_t tick;
    HsimCommand command;
} HsimReplayInput;

/** The state at a tick, as a save that lives as long as the replay. */
typedef struct HsimKeyframe {
    uint64_t tick;
    uint64_t hash;
    const void *save;
    size_t size;
} HsimKeyframe;

/** A NULL pointer to one stands for hsim_player_def(). */
typedef struct HsimPlayerDef {
    /** NULL, the default, is the replay's own. A track that is given is used in its place, and must
     * have the recorded hash and outlive the player. */
    const HsimTrack *track;
    HsimSimd simd;
    uint32_t max_events; /**< as in HsimWorldDef */
    bool initialised;    /**< set by hsim_player_def(), whose result is thus never all zero */
} HsimPlayerDef;

/** A NULL pointer to one stands for hsim_rerecord_def(). */
typedef struct HsimRerecordDef {
    const HsimTrack *track; /**< as in HsimPlayerDef */
    HsimSimd simd;
    /** If the old race had ended by the last tick and the new one has not, true, the default, runs
     * on to its end. Bikes that the host drove hold their last intents, and are given 10 seconds.
     * The AI's are given that and the replay's length again. */
    bool finish_race;
    bool initialised; /**< set by hsim_rerecord_def(), whose result is thus never all zero */
} HsimRerecordDef;

/** Where two runs diverge. */
typedef struct HsimDivergence {
    bool found;                       /**< if not, the rest is zero */
    uint64_t tick;                    /**< the first whose states differ */
    uint64_t first_hash, second_hash; /**< at that tick */
    bool has_keyframe;                /**< whether there was one at which to compare the fields */
    uint64_t keyframe_tick;           /**< if so, the next from `tick` on */
    uint32_t difference_count;        /**< all of them, written or not */
} HsimDivergence;

/** How two replays differ, over the ticks that both cover. */
typedef struct HsimReplayDiff {
    /** Whether they have equal tracks, settings, ticks, inputs and states. */
    bool same;
    /** If the states diverge, only the inputs that led to that tick count: any earlier ones that
     * differ changed nothing, and later ones are no cause. */
    bool inputs_differ;
    /** If so, the index in each of the first input that differs; its input_count if it has none. */
    uint32_t first_input, second_input;
    HsimDivergence states;
    /** Whether their states have different layouts, so that hashes cannot be compared. The
     * keyframes that both have are then compared by the names of their fields, and `states` is at
     * the first that differs. */
    bool by_keyframes;
    uint32_t equal_keyframe_count; /**< if so, how many were equal before that */
    uint64_t last_equal_tick;      /**< and the tick of the last of those */
} HsimReplayDiff;

/** The defaults. */
HSIM_API HsimRecorderDef hsim_recorder_def(void);

/** Starts to record `world` from its present state. Restoring or copying in a state that was
 * recorded within the rollback window rewinds the recording to there. Any other restore is kept as
 * a command. A host that goes back for a highlight and then restores the present loses nothing.
 * Recorder and world may be destroyed in either order, and belong to one thread at a time.
 *
 * @return NULL, as HSIM_ERROR_FULL, if the world has a recorder already.
 */
HSIM_API HsimRecorder *hsim_recorder_create(HsimWorld *world, const HsimRecorderDef *def,
                                            HsimError *error);

/** Stops recording and frees the recorder. NULL is ignored. */
HSIM_API void hsim_recorder_destroy(HsimRecorder *recorder);

/** Whether recording goes on. A recorder that fails stops and keeps what it has, and the world runs
 * on without it.
 *
 * @return HSIM_ERROR_NO_MEMORY, or HSIM_ERROR_LIMIT at the def's max_bytes.
 */
HSIM_API HsimStatus hsim_recorder_status(const HsimRecorder *recorder, HsimError *error);

/** The replay so far, ready to be written to a file or opened; recording goes on. The bytes are the
 * recorder's, until this is next called or it is destroyed. Never allocates.
 *
 * @return What hsim_recorder_status() does. If recording has stopped, `bytes` and `size` are still
 *         set, to a valid replay that ends where it stopped.
 */
HSIM_API HsimStatus hsim_recorder_get_bytes(HsimRecorder *recorder, const void **bytes,
                                            size_t *size, HsimError *error);

/** Checks and copies a replay of any behaviour version. The bytes need not be trusted: time and
 * memory follow their number. `allocator`, which may be NULL, serves its players too.
 *
 * @return NULL, as HSIM_ERROR_BAD_REPLAY if it is cut short or damaged, or as HSIM_ERROR_VERSION
 *         for a newer format.
 */
HSIM_API HsimReplay *hsim_replay_open(const void *bytes, size_t size,
                                      const HsimAllocator *allocator, HsimError *error);

/** Frees a replay, after its players. NULL is ignored. */
HSIM_API void hsim_replay_destroy(HsimReplay *replay);

/** What `replay` holds, for as long as it lives. */
HSIM_API const HsimReplayInfo *hsim_replay_info(const HsimReplay *replay);

/** One of the input_count commands, in the order in which they were issued. */
HSIM_API HsimStatus hsim_replay_get_input(const HsimReplay *replay, uint32_t index,
                                          HsimReplayInput *input);

/** One of the keyframe_count keyframes, the earliest first. */
HSIM_API HsimStatus hsim_replay_get_keyframe(const HsimReplay *replay, uint32_t index,
                                             HsimKeyframe *keyframe);

/** The recorded hash at a tick from first_tick to last_tick. */
HSIM_API HsimStatus hsim_replay_get_hash(const HsimReplay *replay, uint64_t tick, uint64_t *hash);

/** Re-simulates the whole replay, and compares each tick's hash, the keyframes and the results. On
 * a mismatch it fills `divergence` and up to `capacity` differences, with the recorded run as the
 * first and this machine's as the second. Either may be NULL.
 *
 * @return HSIM_ERROR_DESYNC on a mismatch; otherwise it fails as hsim_player_create() does.
 */
HSIM_API HsimStatus hsim_replay_verify(const HsimReplay *replay, const HsimPlayerDef *def,
                                       HsimDivergence *divergence, HsimDifference *differences,
                                       uint32_t capacity, HsimError *error);

/** Compares what two replays recorded, with no simulation, so it also finds where two machines or
 * two releases diverged. Writes up to `capacity` differences at the first keyframe that both have
 * from the first differing tick on, if this release can read it. `differences` may be NULL. */
HSIM_API HsimStatus hsim_replay_diff(const HsimReplay *first, const HsimReplay *second,
                                     HsimReplayDiff *diff, HsimDifference *differences,
                                     uint32_t capacity, HsimError *error);

/** The defaults. */
HSIM_API HsimRerecordDef hsim_rerecord_def(void);

/** Runs a replay's commands on this release, each at its tick, starting from the first keyframe.
 * The replay may be of this behaviour version or an earlier one. Returns a recorder that holds the
 * new replay and has no world: take it with hsim_recorder_get_bytes(), and then destroy the
 * recorder. The new replay embeds the track if the old one does.
 *
 * @return NULL, as HSIM_ERROR_VERSION for a later behaviour version, as HSIM_ERROR_MISMATCH if the
 *         track is another one or there is none, or as HSIM_ERROR_DESYNC if a command is refused.
 */
HSIM_API HsimRecorder *hsim_replay_rerecord(const HsimReplay *replay, const HsimRerecordDef *def,
                                            HsimError *error);

/** Prints a command as one JSON object, such as {"command":"respawn","bike":3,"id":1027}, in the
 * manner of hsim_world_to_json(). "bike" is the slot. HSIM_COMMAND_JSON_SIZE is room enough. */
HSIM_API HsimStatus hsim_command_to_json(const HsimCommand *command, char *text, size_t capacity,
                                         size_t *length, HsimError *error);

/** The defaults. */
HSIM_API HsimPlayerDef hsim_player_def(void);

/** Makes a world in the state at the replay's first tick.
 *
 * @return NULL, as HSIM_ERROR_VERSION if the behaviour version differs, or as HSIM_ERROR_MISMATCH
 *         if the track is another one or there is none.
 */
HSIM_API HsimPlayer *hsim_player_create(const HsimReplay *replay, const HsimPlayerDef *def,
                                        HsimError *error);

/** Frees a player and its world. NULL is ignored. */
HSIM_API void hsim_player_destroy(HsimPlayer *player);

/** The player's world, to read and sample. To ride on from it, hsim_world_copy() it. */
HSIM_API const HsimWorld *hsim_player_world(const HsimPlayer *player);

/** The replay's tick at which the player stands. */
HSIM_API uint64_t hsim_player_tick(const HsimPlayer *player);

/** Plays one tick, whose events the world then holds.
 *
 * @return HSIM_ERROR_LIMIT at the last tick; HSIM_ERROR_DESYNC, with the tick played, if the state
 *         is not the recorded one.
 */
HSIM_API HsimStatus hsim_player_step(HsimPlayer *player, HsimError *error);

/** Goes to a tick from first_tick to last_tick, backward or forward, by way of the nearest
 * keyframe. The state is exact, wakes and all.
 *
 * @return HSIM_ERROR_DESYNC, having stopped there, at a tick whose state is not the recorded one.
 */
HSIM_API HsimStatus hsim_player_seek(HsimPlayer *player, uint64_t tick, HsimError *error);

/** hsim_replay_verify() in parts, for a host that shows progress or shares out the work: checks
 * the ticks from the player's up to `tick`. After a mismatch it stands at the next keyframe.
 *
 * @return HSIM_ERROR_BAD_ARGUMENT for a tick before the player's or after the last.
 */
HSIM_API HsimStatus hsim_player_verify(HsimPlayer *player, uint64_t tick,
                                       HsimDivergence *divergence, HsimDifference *differences,
                                       uint32_t capacity, HsimError *error);

HSIM_END_DECLS

#endif
