/* Catching a misspelt key, which would otherwise leave its value at the default in silence. */
#include "formats/json.h"

#include <cJSON.h>
#include <stdio.h>

enum {
    WORD_SIZE = 32,    /* Holds any known key. */
    ONE_SLIP_FROM = 3, /* The letters in a key, from which one slip still points to it... */
    TWO_SLIPS_FROM = 9,
    STUMP_FROM = 4 /* ...and those that must be left of one cut short, as in "laps". */
};

static const char UNUSED_MARK[] = "|";

typedef struct Word {
    char text[WORD_SIZE];
    size_t length;
} Word;

/* Takes the next of a list of words with spaces between. */
static bool take_word(const char **words, Word *word)
{
    *word = (Word){.length = strcspn(*words, " ")};
    memcpy(word->text, *words, word->length);
    *words += word->length + ((*words)[word->length] == ' ');
    return word->length > 0;
}

/* The place of `key` among `words`, as a bit; 0 if it is not one of them. */
static uint64_t bit_among(const char *key, const char *words)
{
    uint64_t bit = 1;
    for (Word word; take_word(&words, &word); bit <<= 1) {
        if (strcmp(word.text, key) == 0)
            return bit;
    }
    return 0;
}

/* In lower case and without separators, so that half_width is halfWidth. */
static Word fold(const char *key)
{
    Word word = {0};
    for (; *key && word.length < WORD_SIZE - 1; key++) {
        if (*key != '_' && *key != '-' && *key != ' ')
            word.text[word.length++] = (char)(*key >= 'A' && *key <= 'Z' ? *key - 'A' + 'a' : *key);
    }
    return word;
}

/* A slip is a letter added, lost or changed, or two letters swapped. */
static bool within_slips(const char *a, const char *b, unsigned slips)
{
    while (*a && *a == *b) {
        a++;
        b++;
    }
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= slips;
    if (slips-- == 0)
        return false;
    return within_slips(a + 1, b, slips) || within_slips(a, b + 1, slips) ||
           within_slips(a + 1, b + 1, slips) ||
           (a[0] == b[1] && a[1] == b[0] && within_slips(a + 2, b + 2, slips));
}

/* With `exact`, only letter case and separators may differ. */
static bool is_near(const char *key, const char *known, bool exact)
{
    const Word a = fold(key), b = fold(known);
    if (exact)
        return strcmp(a.text, b.text) == 0;
    const unsigned slips = b.length >= TWO_SLIPS_FROM ? 2 : b.length >= ONE_SLIP_FROM ? 1 : 0;
    return within_slips(a.text, b.text, slips) ||
           (a.length >= STUMP_FROM && strncmp(a.text, b.text, a.length) == 0);
}

const char *hsim_json_near_miss(const cJSON *object, const char *key)
{
    for (const cJSON *member = object->child; member; member = member->next) {
        if (is_near(member->string, key, false))
            return member->string;
    }
    return NULL;
}

static bool find_meant(const char *key, const char *keys, bool exact, Word *meant)
{
    while (take_word(&keys, meant)) {
        if (strcmp(meant->text, UNUSED_MARK) != 0 && is_near(key, meant->text, exact))
            return true;
    }
    return false;
}

/* `spare` has a bit for each key that a slip cannot cost a value: it is there too, or unused. */
static void judge_unknown_key(Json member, const char *keys, OtherKeys others, uint64_t spare)
{
    const Reader *reader = member.reader;
    const char *key = member.item->string;
    Word meant;
    if (!find_meant(key, keys, true, &meant) &&
        (others == OTHER_KEYS_FREE || !find_meant(key, keys, false, &meant))) {
        if (others == OTHER_KEYS_REFUSED)
            hsim_json_fail(member, reader->malformed, "wanted a known key (%s), found another",
                           keys);
        return;
    }
    char text[2 * WORD_SIZE + 8];
    snprintf(text, sizeof text, "not a known key; did you mean \"%s\"?", meant.text);
    const bool bearable = reader->skip_missing || (bit_among(meant.text, keys) & spare);
    if (bearable && others != OTHER_KEYS_REFUSED)
        hsim_json_note(member, HSIM_NOTICE_UNKNOWN_KEY, text);
    else
        hsim_json_fail(member, reader->malformed, "%s", text);
}

bool hsim_json_object(Json json, const char *keys, OtherKeys others)
{
    if (!cJSON_IsObject(json.item)) {
        hsim_json_want(json, "an object");
        return false;
    }
    uint64_t present = 0;
    bool all_known = true;
    for (const cJSON *member = json.item->child; member; member = member->next) {
        const uint64_t bit = bit_among(member->string, keys);
        present |= bit;
        all_known &= bit != 0;
    }
    if (all_known)
        return json_ok(json);

    const uint64_t unused = ~(bit_among(UNUSED_MARK, keys) - 1);
    for (const cJSON *member = json.item->child; member && json_ok(json); member = member->next) {
        if (!bit_among(member->string, keys))
            judge_unknown_key((Json){.reader = json.reader, .item = member}, keys, others,
                              present | unused);
    }
    return json_ok(json);
}
