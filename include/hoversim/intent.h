/* The controls through which players, scripts and the AI all drive. */
#ifndef HOVERSIM_INTENT_H
#define HOVERSIM_INTENT_H

#include "base.h"

HSIM_BEGIN_DECLS

/** The bit of host_buttons that a bike with HSIM_MOVE_TRICKS reads as its trick button. */
#define HSIM_BUTTON_TRICK 2

/** A bike's controls, called its intent. All zero touches no control. The library applies no dead
 * zone and no smoothing, so the host should add any that it wants. */
typedef struct HsimControlIntent {
    float throttle;       /**< -1 (reverse) to 1 */
    float steer;          /**< -1 to 1; +1 lowers yaw, turning and leaning toward the bike's -X */
    float pitch;          /**< -1 (nose down, dives) to 1 (nose up) */
    float brake;          /**< 0 to 1 */
    bool boost;           /**< a fresh press spends the meter until it is released */
    bool drift;           /**< held through a turn, charges a mini-turbo that fires on release */
    uint8_t host_buttons; /**< the low six bits are stored and replayed for the host's own game */
} HsimControlIntent;

/** An intent in 8 bytes that are the same on every platform, to send over a network. Throttle,
 * steer and pitch come first, as little-endian int16 in steps of 1/32000. Next is the brake, in
 * steps of 1/250. The last byte has boost in bit 0, drift in bit 1, and the host's buttons above
 * them. */
typedef struct HsimPackedIntent {
    uint8_t bytes[8];
} HsimPackedIntent;

/* ---- Play over a network ---- */

/** Packs an intent into 8 bytes, to send over a network. Each axis is clamped and quantised exactly
 * as by hsim_bike_set_intent(), so a local and a remote copy cannot differ.
 *
 * @return HSIM_ERROR_NOT_FINITE for a NaN or infinite axis.
 */
HSIM_API HsimStatus hsim_intent_pack(const HsimControlIntent *intent, HsimPackedIntent *packed);

/** Unpacks an intent from the 8 bytes that hsim_intent_pack() made. Any eight bytes give a valid
 * intent. */
HSIM_API HsimStatus hsim_intent_unpack(const HsimPackedIntent *packed, HsimControlIntent *intent);

HSIM_END_DECLS

#endif
