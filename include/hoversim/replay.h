/* Recording a world, and playing, seeking and verifying the recording.
 *
 * A replay has its own tick counter, which starts from the world's tick when recording begins. The
 * two stay equal unless the recording holds a reset, or a restore that did not rewind it.
 *
 * The state "at" a tick is the one just after the step to that tick, before any commands that were
 * issued then. The exception is the last tick, whose state is the one in which the recording
 * ended. */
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

/** Records every command and tick of one world. */
typedef struct HsimRecorder HsimRecorder;
/** An opened recording. It is immutable, and may be shared by players and threads. */
typedef struct HsimReplay HsimReplay;
/** A world that is driven by a replay. */
typedef struct HsimPlayer HsimPlayer;

/** How to record. A NULL pointer to one stands for hsim_recorder_def(). */
typedef struct HsimRecorderDef {
    /** True, the default, makes the replay self-contained. False keeps only the track's hash, and
     * whoever plays the replay must supply the track. */
    bool embed_track;
    /** The ticks between keyframes, up to HSIM_MAX_KEYFRAME_INTERVAL; 0, the default, is 15
     * seconds. Keyframes fall on multiples of this, so recordings that began at different ticks
     * have them at the same ticks. */
    uint32_t keyframe_interval;
    HsimAllocator allocator;
    /** How many ticks a restore may rewind the recording, up to HSIM_MAX_ROLLBACK_WINDOW; 0, the
     * default, is 2 seconds. A host that runs episodes shorter than that needs HSIM_NO_ROLLBACK. */
    int32_t rollback_window;
    /** The size at which recording stops; 0, the default, is HSIM_MAX_REPLAY_BYTES. */
    uint32_t max_bytes;
    bool initialised; /**< set by hsim_recorder_def(), to tell its result from a zeroed def */
    uint32_t reserved[9];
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
    uint32_t reserved[16];
} HsimReplayInfo;

/** A command, and the tick after which it was issued. A command that adds a bike holds the new
 * bike's id. */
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

/** How to play a replay. A NULL pointer to one stands for hsim_player_def(). */
typedef struct HsimPlayerDef {
    /** NULL, the default, is the replay's own. A track that is given is used in its place, and must
     * have the recorded hash and outlive the player. */
    const HsimTrack *track;
    HsimSimd simd;
    uint32_t max_events; /**< as in HsimWorldDef */
    bool initialised;    /**< set by hsim_player_def(), to tell its result from a zeroed def */
    uint32_t reserved[9];
} HsimPlayerDef;

/** How to rerecord a replay. A NULL pointer to one stands for hsim_rerecord_def(). */
typedef struct HsimRerecordDef {
    const HsimTrack *track; /**< as in HsimPlayerDef */
    HsimSimd simd;
    /** This matters if the old race had ended by the last tick and the new one has not. True, the
     * default, then runs the new race on to its end. Bikes that the host drove hold their last
     * intents, and get 10 more seconds. The AI's bikes get those 10 seconds plus the length of the
     * replay. */
    bool finish_race;
    bool initialised; /**< set by hsim_rerecord_def(), to tell its result from a zeroed def */
    uint32_t reserved[8];
} HsimRerecordDef;

/** Where two runs diverge. */
typedef struct HsimDivergence {
    bool found;                       /**< if not, the rest is zero */
    uint64_t tick;                    /**< the first tick at which the states differ */
    uint64_t first_hash, second_hash; /**< at that tick */
    bool has_keyframe;         /**< whether a keyframe was found at which to compare fields */
    uint64_t keyframe_tick;    /**< if so, the first keyframe at or after `tick` */
    uint32_t difference_count; /**< how many fields differ, even beyond the capacity */
    uint32_t reserved[5];
} HsimDivergence;

/** How two replays differ, over the ticks that both cover. */
typedef struct HsimReplayDiff {
    /** Whether they have equal tracks, settings, ticks, inputs and states. */
    bool same;
    /** Whether the inputs differ. If the states diverge, only the inputs that led to that tick
     * count: earlier differences changed nothing, and later ones cannot be the cause. */
    bool inputs_differ;
    /** If so, the index in each replay of the first input that differs, or that replay's
     * input_count if it has no such input. */
    uint32_t first_input, second_input;
    HsimDivergence states;
    /** Whether their states have different layouts, so that hashes cannot be compared. The
     * keyframes that both have are then compared by the names of their fields, and `states` is at
     * the first that differs. */
    bool by_keyframes;
    uint32_t equal_keyframe_count; /**< if so, how many were equal before that */
    uint64_t last_equal_tick;      /**< and the tick of the last of those */
    uint32_t reserved[8];
} HsimReplayDiff;

/* ---- Record a replay ---- */

/** Returns the default def for a recorder. */
HSIM_API HsimRecorderDef hsim_recorder_def(void);

/** Starts to record a world, from its present state. Restoring or copying in a state that was
 * recorded within the rollback window rewinds the recording to that state. Any other restore is
 * recorded as a command, so a host can go back to show a highlight and then restore the present
 * without losing anything.
 *
 * The recorder and its world may be destroyed in either order. Only one thread at a time may use
 * the pair.
 *
 * @return NULL, as HSIM_ERROR_FULL, if the world has a recorder already.
 */
HSIM_API HsimRecorder *hsim_recorder_create(HsimWorld *world, const HsimRecorderDef *def,
                                            HsimError *error);

/** Stops recording and frees a recorder. NULL is ignored. */
HSIM_API void hsim_recorder_destroy(HsimRecorder *recorder);

/** Reports whether a recorder is still recording, or why it stopped. A recorder that fails keeps
 * what it has, and the world runs on without it.
 *
 * @return HSIM_OK while it records; otherwise HSIM_ERROR_NO_MEMORY, or HSIM_ERROR_LIMIT at the
 *         def's max_bytes.
 */
HSIM_API HsimStatus hsim_recorder_status(const HsimRecorder *recorder, HsimError *error);

/** Gets the replay recorded so far, as bytes to write to a file or to open. Recording continues.
 * The recorder owns the bytes, which are valid until this is called again or the recorder is
 * destroyed. Never allocates.
 *
 * @return the same as hsim_recorder_status(). If recording has stopped, `bytes` and `size` are
 *         still set, to a valid replay that ends where it stopped.
 */
HSIM_API HsimStatus hsim_recorder_get_bytes(HsimRecorder *recorder, const void **bytes,
                                            size_t *size, HsimError *error);

/* ---- Read, verify and compare replays ---- */

/** Opens a replay from bytes in memory, which it checks and copies. The replay may be of any
 * behaviour version. The bytes need not be trusted, and the time and memory that this takes are
 * proportional to `size`. `allocator`, which may be NULL, is also used by the replay's players.
 *
 * @return NULL, as HSIM_ERROR_BAD_REPLAY if it is cut short or damaged, or as HSIM_ERROR_VERSION
 *         for a newer format.
 */
HSIM_API HsimReplay *hsim_replay_open(const void *bytes, size_t size,
                                      const HsimAllocator *allocator, HsimError *error);

/** Frees a replay. Destroy its players first. NULL is ignored. */
HSIM_API void hsim_replay_destroy(HsimReplay *replay);

/** Returns a replay's versions, settings, length and results. The result is valid until the replay
 * is destroyed. */
HSIM_API const HsimReplayInfo *hsim_replay_info(const HsimReplay *replay);

/** Gets one of a replay's commands, with its tick. There are input_count of them, in the order in
 * which they were issued. */
HSIM_API HsimStatus hsim_replay_get_input(const HsimReplay *replay, uint32_t index,
                                          HsimReplayInput *input);

/** Gets one of a replay's keyframes, which is a save of the state at some tick. There are
 * keyframe_count of them, the earliest first. */
HSIM_API HsimStatus hsim_replay_get_keyframe(const HsimReplay *replay, uint32_t index,
                                             HsimKeyframe *keyframe);

/** Gets the hash that a replay recorded at a tick. `tick` runs from first_tick to last_tick. */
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

/** Finds where two replays first differ, without simulating either. It therefore also finds where
 * two machines or two releases diverged. It takes the first keyframe that both have at or after the
 * first differing tick and, if this release can read it, writes up to `capacity` of the fields that
 * differ there. `differences` may be NULL. */
HSIM_API HsimStatus hsim_replay_diff(const HsimReplay *first, const HsimReplay *second,
                                     HsimReplayDiff *diff, HsimDifference *differences,
                                     uint32_t capacity, HsimError *error);

/** Returns the default def for hsim_replay_rerecord(). */
HSIM_API HsimRerecordDef hsim_rerecord_def(void);

/** Runs a replay's commands again under this release's rules, and records a new replay. It starts
 * from the first keyframe, and issues each command at its tick. The old replay may be of this
 * behaviour version or an earlier one.
 *
 * It returns a recorder that holds the new replay and has no world. Take the replay with
 * hsim_recorder_get_bytes(), and then destroy the recorder. The new replay embeds the track if the
 * old one does.
 *
 * @return NULL, as HSIM_ERROR_VERSION for a later behaviour version, as HSIM_ERROR_MISMATCH if the
 *         track is another one or there is none, or as HSIM_ERROR_DESYNC if a command is refused.
 */
HSIM_API HsimRecorder *hsim_replay_rerecord(const HsimReplay *replay, const HsimRerecordDef *def,
                                            HsimError *error);

/* ---- Work with commands and fields ---- */

/** Prints a command as one JSON object. An example is {"command":"respawn","bike":3,"id":1027}, in
 * which "bike" is the slot. The buffer is filled as by hsim_world_to_json(), and
 * HSIM_COMMAND_JSON_SIZE bytes are always enough. */
HSIM_API HsimStatus hsim_command_to_json(const HsimCommand *command, char *text, size_t capacity,
                                         size_t *length, HsimError *error);

/* ---- Play a replay ---- */

/** Returns the default def for a replay player. */
HSIM_API HsimPlayerDef hsim_player_def(void);

/** Creates a player for a replay, with a world in the state at the replay's first tick. The
 * replay must outlive the player.
 *
 * @return NULL, as HSIM_ERROR_VERSION if the behaviour version differs, or as HSIM_ERROR_MISMATCH
 *         if the track is another one or there is none.
 */
HSIM_API HsimPlayer *hsim_player_create(const HsimReplay *replay, const HsimPlayerDef *def,
                                        HsimError *error);

/** Frees a player and its world. NULL is ignored. */
HSIM_API void hsim_player_destroy(HsimPlayer *player);

/** Returns a player's world, to read and sample. To drive on from that state, copy it into a world
 * of your own with hsim_world_copy(). */
HSIM_API const HsimWorld *hsim_player_world(const HsimPlayer *player);

/** Returns the tick of the replay that a player has reached. */
HSIM_API uint64_t hsim_player_tick(const HsimPlayer *player);

/** Plays one tick of a replay. The player's world then holds that tick's events.
 *
 * @return HSIM_ERROR_LIMIT at the last tick; HSIM_ERROR_DESYNC, with the tick played, if the state
 *         is not the recorded one.
 */
HSIM_API HsimStatus hsim_player_step(HsimPlayer *player, HsimError *error);

/** Moves a player backward or forward to any tick of its replay. `tick` runs from first_tick to
 * last_tick. It simulates from the nearest keyframe, so the state is exact, including the wakes.
 *
 * @return HSIM_ERROR_DESYNC, having stopped there, at a tick whose state is not the recorded one.
 */
HSIM_API HsimStatus hsim_player_seek(HsimPlayer *player, uint64_t tick, HsimError *error);

/** Verifies part of a replay, from the player's tick up to `tick`. Use it in place of
 * hsim_replay_verify() to show progress or to share out the work. After a mismatch the player is at
 * the next keyframe.
 *
 * @return HSIM_ERROR_BAD_ARGUMENT for a tick before the player's or after the last.
 */
HSIM_API HsimStatus hsim_player_verify(HsimPlayer *player, uint64_t tick,
                                       HsimDivergence *divergence, HsimDifference *differences,
                                       uint32_t capacity, HsimError *error);

HSIM_END_DECLS

#endif
