#include "cli/options/bike_choices.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define FILE_ENDING ".json"

static const char *class_name(uint32_t index)
{
    return hsim_bike_class_name((HsimBikeClass)index);
}

/* The words of --moves are each move, in the order of its bit, and then these. */
enum {
    MOVES_GAME = HSIM_MOVE_COUNT,
    MOVES_ALL,
    MOVES_NONE
};

static const char *moves_word(uint32_t index)
{
    static const char *const WORDS[] = {
        [MOVES_GAME] = "game", [MOVES_ALL] = "all", [MOVES_NONE] = "none"};
    if (index < HSIM_MOVE_COUNT)
        return hsim_move_name(1u << index);
    return index < COUNT_OF(WORDS) ? WORDS[index] : NULL;
}

static void store_moves(const Option *option, const char *text)
{
    MoveChoice *choice = option->target;
    const uint32_t index = read_choice(option, text);
    choice->given = true;
    if (index < HSIM_MOVE_COUNT)
        choice->moves |= 1u << index;
    else if (index == MOVES_ALL)
        choice->moves = HSIM_ALL_MOVES;
    else if (index == MOVES_GAME)
        choice->class_moves = true;
}

static BikeChoice *append_choice(BikeChoices *choices, uint32_t index, const char *name)
{
    if (!choices->items)
        choices->items = allocate(MAX_LIST_LENGTH, sizeof *choices->items);
    const size_t size = strlen(name) + 1;
    choices->items[index].name = memcpy(allocate(size, 1), name, size);
    choices->count = index + 1;
    return &choices->items[index];
}

/* The ending may be in either case. */
static bool names_a_file(const char *text)
{
    const char *ending = strrchr(text, '.');
    for (size_t i = 0; ending && i < sizeof FILE_ENDING; i++)
        if (tolower((unsigned char)ending[i]) != FILE_ENDING[i])
            return false;
    return ending != NULL;
}

static void store_bike(const Option *option, const char *text)
{
    BikeChoices *choices = option->target;
    const uint32_t count_before = choices->count;
    if (names_a_file(text))
        append_choice(choices, next_list_index(option, choices->count), text)->is_file = true;
    for (HsimBikeClass i = 0; i < HSIM_BIKE_CLASS_COUNT; i++)
        if (strcmp(text, "all") == 0 || strcmp(text, class_name(i)) == 0)
            append_choice(choices, next_list_index(option, choices->count), class_name(i))
                ->bike_class = i;
    if (choices->count == count_before)
        refuse_value(option, text, "%s, or a " FILE_ENDING " file", list_choices(class_name).text);
}

void add_bike_list_option(Options *options, const char *name, BikeChoices *choices,
                          const char *help)
{
    add_option(options, (Option){name, "LIST", help, store_bike, choices, .list = true});
}

void add_moves_option(Options *options, MoveChoice *moves)
{
    add_option(options,
               (Option){"moves", "LIST",
                        "give every bike tricks, tuck, kick, inward, all or none; game gives each "
                        "class what it has in King Tide (default: none, or a bike file's own)",
                        store_moves, moves, true, .wants.choices = moves_word});
}

static void load_file(BikeChoice *choice, bool skip_missing)
{
    HsimLoadOptions options = hsim_load_options();
    options.skip_missing = skip_missing;
    HsimError error;
    HsimBikeFile *file = hsim_bike_file_load(choice->name, &options, &error);
    if (!file)
        fail("%s", error.message);
    const HsimBikeFileInfo *info = hsim_bike_file_info(file);
    for (uint32_t i = 0; i < info->notice_count; i++)
        warn("warning: %s", info->notices[i].message);
    choice->def = info->def;
    choice->bike_class = info->bike_class;
    hsim_bike_file_destroy(file);
}

void load_bike_choices(BikeChoices *choices, MoveChoice moves, bool skip_missing)
{
    if (choices->count == 0)
        append_choice(choices, 0, class_name(HSIM_BIKE_RACER))->bike_class = HSIM_BIKE_RACER;
    for (BikeChoice *choice = choices->items; choice < choices->items + choices->count; choice++) {
        if (choice->is_file)
            load_file(choice, skip_missing);
        else
            choice->def = hsim_bike_def(choice->bike_class);
        if (moves.given)
            choice->def.moves = moves.moves;
        if (moves.class_moves)
            choice->def.moves |= hsim_bike_class_moves(choice->bike_class);
    }
}

void free_bike_choices(BikeChoices *choices)
{
    for (uint32_t i = 0; i < choices->count; i++)
        free(choices->items[i].name);
    free(choices->items);
}
