#include "formats/json_keys.h"

#include <cJSON.h>
#include <stdio.h>

#include "formats/json_fields.h"

#define HOST_KEY "extras"

/* A node of the tree of a format's keys. */
typedef struct KnownKey {
    char text[NORMALISED_WORD_SIZE];
    NormalisedWord word;
    NormalisedWord member; /* The name that C gives it, which people often write instead. */
    uint32_t flags;
    bool is_list;
    struct KnownKey *parent, *first_child, *next;
} KnownKey;

/* Finds or makes the key at a dotted path of `length` bytes; NULL after a failure. */
static KnownKey *add_path(JsonReader *reader, KnownKey *key, const char *path, size_t length)
{
    for (const char *end = path + length; key && path < end;
         path += length + (path[length] == '.')) {
        length = strcspn(path, ". ");
        ASSERT(length > 0 && length < sizeof key->text);
        KnownKey **link = &key->first_child;
        while (*link && (strncmp((*link)->text, path, length) != 0 || (*link)->text[length]))
            link = &(*link)->next;
        if (!*link && (*link = hsim_json_allocate(reader, 1, sizeof **link)) != NULL) {
            memcpy((*link)->text, path, length);
            (*link)->word = hsim_word_normalise(path, length);
            (*link)->parent = key;
        }
        key = *link;
    }
    return key;
}

static void add_table(JsonReader *reader, KnownKey *owner, const FieldTable *table, uint32_t flags)
{
    for (const Field *field = table->fields; field < table->fields + table->field_count; field++) {
        KnownKey *key = field->key ? add_path(reader, owner, field->key, strlen(field->key)) : NULL;
        if (!key)
            continue;
        if (key != owner) {
            key->flags |=
                flags | field->key_flags | (json_key_is_added(reader, field) ? KEY_ADDED : 0);
            key->member = hsim_word_normalise(field->name, strlen(field->name));
            key->is_list = field->list != LIST_NONE;
        }
        if (field->members)
            add_table(reader, key, field->members, flags | (key->flags & KEY_ADDED));
    }
}

static void add_group(JsonReader *reader, KnownKey *root, const KeyGroup *group)
{
    const char *path = group->paths;
    do {
        const size_t length = strcspn(path, " ");
        KnownKey *key = add_path(reader, root, path, length);
        if (key && group->is_list)
            key->is_list = true;
        if (key && group->member)
            key->member = hsim_word_normalise(group->member, strlen(group->member));
        if (key && group->table)
            add_table(reader, key, group->table, group->flags);
        else if (key)
            key->flags |= group->flags;
        path += length + (path[length] == ' ');
    } while (*path);
}

static bool words_equal(const NormalisedWord *a, const NormalisedWord *b)
{
    return a->length > 0 && strcmp(a->text, b->text) == 0;
}

/* Whether a typo of `key` leaves a value unread that release 1.0.0 would have missed too. */
static bool typo_loses_value(Json object, const KnownKey *key)
{
    return !(key->flags & (KEY_UNREAD | KEY_ADDED)) && !hsim_json_get(object, key->text).item;
}

/* The key of `object` that `word` is a typo of. A match in all but case and separators is best.
 * Then comes a key that is read and present, which makes the typo harmless, and then one that is
 * read. */
static const KnownKey *find_misspelt(Json object, const KnownKey *owner, const NormalisedWord *word)
{
    const KnownKey *best = NULL;
    unsigned best_rank = 0;
    for (const KnownKey *key = owner->first_child; key; key = key->next) {
        if (words_equal(word, &key->word))
            return key;
        if (!hsim_word_is_near(word, &key->word))
            continue;
        const unsigned rank = key->flags & (KEY_UNREAD | KEY_ADDED) ? 1
                              : typo_loses_value(object, key)       ? 2
                                                                    : 3;
        if (rank > best_rank) {
            best = key;
            best_rank = rank;
        }
    }
    return best;
}

/* A key under `owner` that is read, and is called `word` in JSON or in C. The items of lists are
 * not searched, since too many of them share their keys. */
static const KnownKey *find_misplaced(const KnownKey *owner, const NormalisedWord *word)
{
    for (const KnownKey *key = owner->first_child; key; key = key->next) {
        const bool matches = words_equal(word, &key->word) || words_equal(word, &key->member);
        if (matches && !(key->flags & KEY_UNREAD))
            return key;
    }
    for (const KnownKey *key = owner->first_child; key; key = key->next) {
        const KnownKey *found = key->is_list ? NULL : find_misplaced(key, word);
        if (found)
            return found;
    }
    return NULL;
}

static void append(char text[HSIM_MESSAGE_SIZE], const char *separator, const char *word)
{
    const size_t used = strlen(text);
    snprintf(text + used, HSIM_MESSAGE_SIZE - used, "%s%s", used ? separator : "", word);
}

/* The path to `key` from `from` if that lies above it, and otherwise from the root. */
static void append_path(char text[HSIM_MESSAGE_SIZE], const KnownKey *from, const KnownKey *key)
{
    if (key->parent != from && key->parent->parent)
        append_path(text, from, key->parent);
    append(text, ".", key->text);
}

static void append_read_keys(char text[HSIM_MESSAGE_SIZE], const KnownKey *owner)
{
    for (const KnownKey *key = owner->first_child; key; key = key->next) {
        if (!(key->flags & KEY_UNREAD) || (owner->flags & KEY_CLOSED))
            append(text, " ", key->text);
    }
}

/* Reports a key that is no typo, with the best advice that can be found. */
static void note_unknown_key(Json member, const KnownKey *owner, const NormalisedWord *word)
{
    const KnownKey *meant = find_misplaced(owner, word);
    for (const KnownKey *key = owner; !meant && !key->is_list && key->parent; key = key->parent)
        meant = find_misplaced(key->parent, word);

    char text[HSIM_MESSAGE_SIZE] = "";
    if (meant) {
        append_path(text, owner, meant);
        hsim_json_note(member, HSIM_NOTICE_UNKNOWN_KEY, "ignored here; did you mean \"%s\"?", text);
    } else if (!(owner->flags & KEY_OPEN)) {
        append_read_keys(text, owner);
        hsim_json_note(member, HSIM_NOTICE_UNKNOWN_KEY,
                       "not a known key, so it is ignored; a host's own data goes under \"" HOST_KEY
                       "\"; the keys here are: %s",
                       text);
    }
}

static void report_unknown_key(Json object, Json member, const KnownKey *owner)
{
    const JsonReader *reader = object.reader;
    const char *text = member.item->string;
    const NormalisedWord word = hsim_word_normalise(text, strlen(text));
    const KnownKey *meant = find_misspelt(object, owner, &word);
    const bool closed = owner->flags & KEY_CLOSED;
    /* "gates" is a prefix of the unread "gateSpacing", but surely stands for "checkpoints". */
    if (meant && (meant->flags & KEY_UNREAD) && find_misplaced(owner, &word))
        meant = NULL;
    if (meant) {
        hsim_json_report_typo(member, meant->text,
                              closed || (!reader->skip_missing && typo_loses_value(object, meant)));
    } else if (closed) {
        char known[HSIM_MESSAGE_SIZE] = "";
        append_read_keys(known, owner);
        hsim_json_fail(member, reader->malformed, "wanted a known key (%s), found another", known);
    } else if (hsim_notices_have_room(reader->notices, HSIM_NOTICE_UNKNOWN_KEY)) {
        note_unknown_key(member, owner, &word);
    }
}

static void check_value(Json json, const KnownKey *owner)
{
    for (const cJSON *item = json.item->child; item && json_ok(json); item = item->next) {
        const KnownKey *key = item->string ? owner->first_child : owner;
        while (item->string && key && key->text[0] != '*' && strcmp(key->text, item->string) != 0)
            key = key->next;
        const Json child = {.reader = json.reader, .item = item};
        if (key && key->first_child)
            check_value(child, key);
        else if (!key && strcmp(item->string, HOST_KEY) != 0)
            report_unknown_key(json, child, owner);
    }
}

void hsim_json_check_keys(Json root, const KeyGroup *groups, size_t group_count)
{
    KnownKey tree = {0};
    for (size_t i = 0; i < group_count; i++)
        add_group(root.reader, &tree, &groups[i]);
    if (json_ok(root))
        check_value(root, &tree);
}
