#include "collision/island.h"

/* Appends the neighbours of `body` that are not yet `visited`, and returns the new count. */
static uint32_t append_neighbours(const BroadPhase *phase, uint32_t body, BodySet *visited,
                                  uint8_t *members, uint32_t count)
{
    for (uint32_t word = 0; word * BODY_SET_WORD_BITS < phase->body_count; word++) {
        uint32_t fresh = phase->neighbours[body].words[word] & ~visited->words[word];
        visited->words[word] |= fresh;
        for (; fresh; fresh &= fresh - 1)
            members[count++] =
                (uint8_t)(word * BODY_SET_WORD_BITS + (uint32_t)__builtin_ctz(fresh));
    }
    return count;
}

/* Only identical bodies are ordered by index, and swapping those cannot change a move. */
static bool sorts_before(const Body *a, const Body *b)
{
    if (a->position.x != b->position.x)
        return a->position.x < b->position.x;
    const float keys[][2] = {
        {a->position.z, b->position.z}, {a->position.y, b->position.y},
        {a->velocity.x, b->velocity.x}, {a->velocity.z, b->velocity.z},
        {a->velocity.y, b->velocity.y}, {a->yaw, b->yaw},
        {a->pitch, b->pitch},           {a->mass, b->mass},
    };
    for (size_t k = 0; k < COUNT_OF(keys); k++)
        if (keys[k][0] != keys[k][1])
            return keys[k][0] < keys[k][1];
    return a < b;
}

static void sort_members(const Body *bodies, uint8_t *members, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        const uint8_t member = members[i];
        uint32_t at = i;
        for (; at > 0 && sorts_before(&bodies[member], &bodies[members[at - 1]]); at--)
            members[at] = members[at - 1];
        members[at] = member;
    }
}

void hsim_islands_find(const BroadPhase *phase, const Body *bodies, IslandList *islands)
{
    BodySet visited = {0};
    islands->count = 0;
    islands->starts[0] = 0;
    for (uint32_t body = 0; body < phase->body_count; body++) {
        /* A breadth-first search. The first body is appended as its neighbour's neighbour. */
        const uint32_t start = islands->starts[islands->count];
        uint32_t end = append_neighbours(phase, body, &visited, islands->bodies, start);
        if (end == start)
            continue;
        for (uint32_t i = start; i < end; i++)
            end = append_neighbours(phase, islands->bodies[i], &visited, islands->bodies, end);
        ASSERT(end - start >= 2 && end <= phase->body_count);
        sort_members(bodies, &islands->bodies[start], end - start);
        islands->starts[++islands->count] = (uint16_t)end;
    }
}

uint32_t hsim_island_list_pairs(const BroadPhase *phase, const uint8_t *members, uint32_t count,
                                BodyPair *pairs)
{
    uint32_t pair_count = 0;
    for (uint32_t a = 0; a < count; a++) {
        const BodySet neighbours = phase->neighbours[members[a]];
        for (uint32_t b = a + 1; b < count; b++)
            if (body_set_has(&neighbours, members[b]))
                pairs[pair_count++] = (BodyPair){.a = (uint8_t)a, .b = (uint8_t)b};
    }
    ASSERT(pair_count >= count - 1);
    return pair_count;
}
