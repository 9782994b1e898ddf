/* Telling whether a word is a misspelling of a known one. */
#ifndef HSIM_FORMATS_TYPO_H
#define HSIM_FORMATS_TYPO_H

#include <stdbool.h>
#include <stddef.h>

enum {
    NORMALISED_WORD_SIZE = 32 /* Holds any known word. */
};

/* A word in lower case and without separators, so that half_width equals halfWidth. */
typedef struct NormalisedWord {
    char text[NORMALISED_WORD_SIZE];
    size_t length;
} NormalisedWord;

NormalisedWord hsim_word_normalise(const char *text, size_t length);

/* Whether `word` is `known`, a prefix of it, or within a small edit distance of it. */
bool hsim_word_is_near(const NormalisedWord *word, const NormalisedWord *known);

/* hsim_word_is_near() for plain strings. */
bool hsim_is_typo_of(const char *text, const char *known);

#endif
