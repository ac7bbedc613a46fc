#include "base/sort.h"

/* Three digits of 11 bits cover a key, and their tallies stay in the L1 cache. For a few thousand entries, clearing and
 * summing so many tallies would take longer than a fourth pass does. */
enum { MOST_TALLIES = 3 << 11, FEW = 48, MANY = 2048 };

static void insertion_sort(sort_entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        sort_entry entry = entries[i];
        size_t at = i;
        for (; at > 0 && entries[at - 1].key > entry.key; at--) entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

static inline sort_entry *radix_sort(sort_entry *entries, size_t count, uint32_t *tallies, int digits, int bits) {
    const uint32_t buckets = 1U << bits, mask = buckets - 1;
    memset(tallies, 0, (size_t)digits * buckets * sizeof *tallies);
    for (size_t i = 0; i < count; i++) {
        for (int digit = 0; digit < digits; digit++)
            tallies[digit * buckets + (entries[i].key >> (digit * bits) & mask)]++;
    }
    sort_entry *from = entries, *to = entries + count;
    for (int shift = 0; shift < digits * bits; shift += bits, tallies += buckets) {
        if (tallies[from[0].key >> shift & mask] == count) continue;
        for (uint32_t bucket = 0, total = 0; bucket < buckets; bucket++) {
            uint32_t tally = tallies[bucket];
            tallies[bucket] = total;
            total += tally;
        }
        for (size_t i = 0; i < count; i++) to[tallies[from[i].key >> shift & mask]++] = from[i];
        sort_entry *emptied = from;
        from = to;
        to = emptied;
    }
    return from;
}

sort_entry *mote_sort(sort_entry *entries, size_t count) {
    size_t in_order = 1;
    while (in_order < count && entries[in_order - 1].key <= entries[in_order].key) in_order++;
    if (in_order >= count) return entries;
    if (count <= FEW) {
        insertion_sort(entries, count);
        return entries;
    }
    uint32_t tallies[MOST_TALLIES];
    return count < MANY ? radix_sort(entries, count, tallies, 4, 8) : radix_sort(entries, count, tallies, 3, 11);
}

static inline uint64_t rank_of(sort_entry entry) {
    return (uint64_t)entry.key << 32 | entry.value;
}

bool mote_mend_order(sort_entry *entries, size_t count) {
    size_t moves = 0;
    for (size_t i = 1; i < count; i++) {
        sort_entry entry = entries[i];
        size_t at = i;
        for (; at > 0 && rank_of(entries[at - 1]) > rank_of(entry); at--) entries[at] = entries[at - 1];
        entries[at] = entry;
        moves += i - at;
        if (moves > i + FEW) return false;
    }
    return true;
}
