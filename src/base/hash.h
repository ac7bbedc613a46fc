/* Hashes. Random numbers are hashes of their coordinates, so these are part of what an effect looks like. */
#ifndef MOTE_BASE_HASH_H
#define MOTE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Multipliers with a low avalanche bias, from Chris Wellons's hash prospector. */
#define HASH_FIRST 0x7feb352dU
#define HASH_SECOND 0x846ca68bU

static inline uint32_t hash_mix(uint32_t x) {
    x = (x ^ (x >> 16)) * HASH_FIRST;
    x = (x ^ (x >> 15)) * HASH_SECOND;
    return x ^ (x >> 16);
}

static inline uint32_t hash_join(uint32_t hash, uint32_t more) {
    return hash_mix(hash ^ hash_mix(more + 0x9e3779b9U));
}

/* From 0 up to 1. */
static inline float hash_fraction(uint32_t hash) {
    return (float)(hash >> 8) * (1.0F / 16777216);
}

static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

/* For identity and for catching damage; not for defence against an adversary. */
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    hash = hash_word(hash + 1, size);
    for (; size >= 8; at += 8, size -= 8) {
        uint64_t word;
        memcpy(&word, at, 8);
        hash = hash_word(hash, word);
    }
    uint64_t rest = 0;
    if (size) memcpy(&rest, at, size);
    return hash_word(hash_word(hash, rest), 0);
}

#endif
