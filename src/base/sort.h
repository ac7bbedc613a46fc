/* A stable radix sort. */
#ifndef MOTE_BASE_SORT_H
#define MOTE_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint32_t key, value;
} sort_entry;

/* A key that sorts as the number does. */
static inline uint32_t sort_key(float number) {
    uint32_t bits;
    number += 0.0F; /* -0 becomes 0 */
    memcpy(&bits, &number, sizeof bits);
    return bits ^ ((0U - (bits >> 31)) | 0x80000000U);
}

/* Sorts by rising key. `entries` has room for 2 * count; the result is in whichever half is returned. */
sort_entry *mote_sort(sort_entry *entries, size_t count);

/* Sorts entries that are nearly in order, by key and then by value. Returns false, with the entries in any order, as
 * soon as it finds that they were not. */
bool mote_mend_order(sort_entry *entries, size_t count);

#endif
