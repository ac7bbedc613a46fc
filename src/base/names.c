#include "base/names.h"

#include "base/words.h"

#include <string.h>

/* The name's entry, or the empty one where it would go. */
static struct name_entry *entry_for(const name_table *table, const char *name, size_t length) {
    for (size_t at = mote_word_hash(name, length);; at++) {
        struct name_entry *entry = &table->entries[at & (table->capacity - 1)];
        if (!entry->name || mote_word_matches(name, length, entry->name)) return entry;
    }
}

int mote_names_find(const name_table *table, const char *name, size_t length) {
    const struct name_entry *entry = table->count ? entry_for(table, name, length) : NULL;
    return entry && entry->name ? entry->number : -1;
}

bool mote_names_add(name_table *table, const mote_allocator *allocator, const char *name, int number) {
    if (2 * table->count >= table->capacity) {
        name_table grown = {.count = table->count, .capacity = table->capacity ? 2 * table->capacity : 16};
        grown.entries = mote_allocate_zeroed(allocator, grown.capacity, sizeof *grown.entries);
        if (!grown.entries) return false;
        for (size_t i = 0; i < table->capacity; i++) {
            struct name_entry old = table->entries[i];
            if (old.name) *entry_for(&grown, old.name, strlen(old.name)) = old;
        }
        mote_free(allocator, table->entries);
        *table = grown;
    }
    *entry_for(table, name, strlen(name)) = (struct name_entry){name, number};
    table->count++;
    return true;
}

void mote_names_free(name_table *table, const mote_allocator *allocator) {
    mote_free(allocator, table->entries);
    *table = (name_table){0};
}
