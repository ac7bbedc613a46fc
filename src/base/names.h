/* A table from names, in any letter case, to numbers. All zero is empty. It keeps the pointers that it is given. */
#ifndef MOTE_BASE_NAMES_H
#define MOTE_BASE_NAMES_H

#include "base/memory.h"

typedef struct {
    struct name_entry {
        const char *name;
        int number;
    } * entries;
    size_t count, capacity;
} name_table;

/* The name's number, or -1. */
int mote_names_find(const name_table *table, const char *name, size_t length);

/* The name must not be there yet. Returns false when memory runs out. */
bool mote_names_add(name_table *table, const mote_allocator *allocator, const char *name, int number);

void mote_names_free(name_table *table, const mote_allocator *allocator);

#endif
