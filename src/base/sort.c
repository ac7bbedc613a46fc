#include "base/sort.h"

/* Three digits of 11 bits cover a key, and their tallies stay in the L1 cache. */
enum { DIGITS = 3, DIGIT_BITS = 11, BUCKETS = 1 << DIGIT_BITS, FEW = 64 };

static void insertion_sort(sort_entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        sort_entry entry = entries[i];
        size_t at = i;
        for (; at > 0 && entries[at - 1].key > entry.key; at--) entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

static uint32_t digit_of(uint32_t key, int digit) {
    return key >> (digit * DIGIT_BITS) & (BUCKETS - 1);
}

sort_entry *mote_sort(sort_entry *entries, size_t count) {
    size_t in_order = 1;
    while (in_order < count && entries[in_order - 1].key <= entries[in_order].key) in_order++;
    if (in_order >= count) return entries;
    if (count <= FEW) {
        insertion_sort(entries, count);
        return entries;
    }

    uint32_t places[DIGITS][BUCKETS] = {{0}};
    for (size_t i = 0; i < count; i++) {
        for (int digit = 0; digit < DIGITS; digit++) places[digit][digit_of(entries[i].key, digit)]++;
    }
    sort_entry *from = entries, *to = entries + count;
    for (int digit = 0; digit < DIGITS; digit++) {
        uint32_t *place = places[digit];
        if (place[digit_of(from[0].key, digit)] == count) continue;
        for (uint32_t bucket = 0, total = 0; bucket < BUCKETS; bucket++) {
            uint32_t tally = place[bucket];
            place[bucket] = total;
            total += tally;
        }
        for (size_t i = 0; i < count; i++) to[place[digit_of(from[i].key, digit)]++] = from[i];
        sort_entry *emptied = from;
        from = to;
        to = emptied;
    }
    return from;
}
