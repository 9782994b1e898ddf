#include "formats/typo.h"

#include <string.h>

/* Short words resemble each other by chance, so each kind of match needs this many letters. */
enum {
    MIN_LENGTH_FOR_ONE_EDIT = 3,
    MIN_LENGTH_FOR_TWO_EDITS = 9,
    MIN_PREFIX_LENGTH = 4
};

NormalisedWord hsim_word_normalise(const char *text, size_t length)
{
    NormalisedWord word = {0};
    for (const char *at = text; at < text + length && word.length < sizeof word.text - 1; at++) {
        if (*at != '_' && *at != '-' && *at != ' ')
            word.text[word.length++] = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
    return word;
}

/* Damerau-Levenshtein distance: an edit adds, drops or changes a letter, or swaps two. */
static bool within_edits(const char *a, const char *b, unsigned edits)
{
    while (*a && *a == *b) {
        a++;
        b++;
    }
    if (!*a || !*b)
        return strlen(a) + strlen(b) <= edits;
    if (edits-- == 0)
        return false;
    return within_edits(a + 1, b, edits) || within_edits(a, b + 1, edits) ||
           within_edits(a + 1, b + 1, edits) ||
           (a[0] == b[1] && a[1] == b[0] && within_edits(a + 2, b + 2, edits));
}

bool hsim_word_is_near(const NormalisedWord *word, const NormalisedWord *known)
{
    if (word->length >= MIN_PREFIX_LENGTH && memcmp(word->text, known->text, word->length) == 0)
        return true;
    const unsigned edits =
        known->length >= MIN_LENGTH_FOR_TWO_EDITS ? 2 : known->length >= MIN_LENGTH_FOR_ONE_EDIT;
    return word->length <= known->length + edits && known->length <= word->length + edits &&
           within_edits(word->text, known->text, edits);
}

bool hsim_is_typo_of(const char *text, const char *known)
{
    const NormalisedWord word = hsim_word_normalise(text, strlen(text));
    const NormalisedWord known_word = hsim_word_normalise(known, strlen(known));
    return hsim_word_is_near(&word, &known_word);
}
