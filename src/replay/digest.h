/* A hash of a world's state that is cheap to update after a command. A host may issue one for every
 * bike on every tick, so hashing the whole state each time would cost the square of the bikes. */
#ifndef HSIM_REPLAY_DIGEST_H
#define HSIM_REPLAY_DIGEST_H

#include <hoversim.h>

typedef struct StateDigest {
    bool valid;   /* To be cleared when a tick changes the world. */
    uint64_t sum; /* Of the hashes of each bike and of the other parts. */
    uint64_t bikes[HSIM_MAX_BIKES];
} StateDigest;

/* Returns the digest of `world`, to which `command` has just been applied. */
uint64_t hsim_digest_update(StateDigest *digest, const HsimWorld *world,
                            const HsimCommand *command);

#endif
