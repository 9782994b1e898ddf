/* Follows a server's word on one bike's race. */
#ifndef HSIM_RACE_CORRECTION_H
#define HSIM_RACE_CORRECTION_H

#include "race/race.h"

/* In these, `racer` and `sent` are the server's rows, whose fields are in range. Of `sent`, only
 * the phase, the ticks and the leader's lap are the server's. */

/* Whether they fit this track and this race. */
HsimStatus hsim_rules_check_correction(const RaceContext *context, const Racer *racer,
                                       const Race *sent, HsimError *error);

/* Whether a correction from one place and count of rescues to another is too great to blend. */
bool hsim_correction_is_teleport(HsimVec3 from, HsimVec3 to, const Racer *before,
                                 const Racer *after);

/* Gives the bike in `slot` that race, and makes the phase, the clock and the leader's lap agree. */
void hsim_rules_correct(const RaceContext *context, uint32_t slot, const Racer *racer,
                        const Race *sent);

#endif
