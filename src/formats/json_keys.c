/* Catching a misspelt key, which would otherwise leave its value at the default in silence. */
#include "formats/json.h"

#include <cJSON.h>

enum {
    MAX_KEYS = 32
};

#define DID_YOU_MEAN "not a known key; did you mean \"%.*s\"?"

/* Keys that count elsewhere in a track, in its structs or in other tools. Whoever writes one
 * expects it to count here too. */
static const char *const STRAYS[] = {"rotation",
                                     "yaw",
                                     "yawDeg",
                                     "scale",
                                     "size",
                                     "radius",
                                     "surface",
                                     "material",
                                     "gates",
                                     "line",
                                     "pads",
                                     "pickups",
                                     "pickupSpawns",
                                     "boostPads",
                                     "props",
                                     "terrain",
                                     "sky",
                                     "lapWeather",
                                     "waveZones",
                                     "waveStamps",
                                     "waves",
                                     "spectrum",
                                     "tide",
                                     "swellSets",
                                     "swellBearingDeg",
                                     "level",
                                     "beaufort",
                                     "seaStateBeaufort",
                                     "steepness",
                                     "swellScale",
                                     "chopScale",
                                     "timeScale"};

typedef struct Key {
    const char *text; /* With no terminator. */
    size_t length;
    bool spare;            /* A slip cannot cost it a value: it is there too, or unused. */
    NormalisedWord folded; /* Set only once the object has shown an unknown key. */
} Key;

typedef struct Keys {
    const char *text;   /* As they were given... */
    size_t used_length; /* ...and how much of that names those that are used. */
    Key list[MAX_KEYS];
    size_t count;
} Keys;

static void split_keys(const char *all, Keys *keys)
{
    keys->text = all;
    keys->count = 0;
    const char *mark = strstr(all, " |");
    keys->used_length = mark ? (size_t)(mark - all) : strlen(all);
    for (const char *at = all; *at && keys->count < MAX_KEYS; at += strspn(at, " |")) {
        Key *key = &keys->list[keys->count++];
        key->text = at;
        key->length = strcspn(at, " ");
        key->spare = mark && at > mark;
        at += key->length;
    }
}

static Key *find_key(Keys *keys, const char *text)
{
    const size_t length = strlen(text);
    for (Key *key = keys->list; key < keys->list + keys->count; key++) {
        if (key->length == length && memcmp(key->text, text, length) == 0)
            return key;
    }
    return NULL;
}

/* A key that differs only in letter case and separators, or else with `slips` the first near one.
 */
static const Key *find_meant(const Keys *keys, const char *text, bool slips)
{
    const NormalisedWord word = hsim_word_normalise(text, strlen(text));
    const Key *meant = NULL;
    for (const Key *key = keys->list; key < keys->list + keys->count; key++) {
        if (memcmp(word.text, key->folded.text, NORMALISED_WORD_SIZE) == 0)
            return key;
        if (slips && !meant && hsim_word_is_near(&word, &key->folded))
            meant = key;
    }
    return meant;
}

static void judge_unknown_key(Json member, const Keys *keys, OtherKeys others)
{
    const JsonReader *reader = member.reader;
    const char *text = member.item->string;
    const Key *meant = find_meant(keys, text, others != OTHER_KEYS_FREE);
    if (meant) {
        const bool bearable =
            others != OTHER_KEYS_REFUSED && (reader->skip_missing || meant->spare);
        if (bearable)
            hsim_json_note(member, HSIM_NOTICE_UNKNOWN_KEY, DID_YOU_MEAN, (int)meant->length,
                           meant->text);
        else
            hsim_json_fail(member, reader->malformed, DID_YOU_MEAN, (int)meant->length,
                           meant->text);
    } else if (others == OTHER_KEYS_REFUSED) {
        hsim_json_fail(member, reader->malformed, "wanted a known key (%s), found another",
                       keys->text);
    } else if (others == OTHER_KEYS_IGNORED && is_one_of(text, STRAYS, COUNT_OF(STRAYS))) {
        hsim_json_note(member, HSIM_NOTICE_UNKNOWN_KEY, "ignored here, where the keys are: %.*s",
                       (int)keys->used_length, keys->text);
    }
}

bool hsim_json_object(Json json, const char *known, OtherKeys others)
{
    if (!cJSON_IsObject(json.item)) {
        hsim_json_want(json, "an object");
        return false;
    }
    Keys keys;
    split_keys(known, &keys);
    bool all_known = true;
    for (const cJSON *member = json.item->child; member; member = member->next) {
        Key *key = find_key(&keys, member->string);
        if (key)
            key->spare = true;
        all_known &= key != NULL;
    }
    if (all_known)
        return json_ok(json);

    for (Key *key = keys.list; key < keys.list + keys.count; key++)
        key->folded = hsim_word_normalise(key->text, key->length);
    for (const cJSON *member = json.item->child; member && json_ok(json); member = member->next) {
        if (!find_key(&keys, member->string))
            judge_unknown_key((Json){.reader = json.reader, .item = member}, &keys, others);
    }
    return json_ok(json);
}
