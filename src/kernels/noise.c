/* The smooth noise that formulas ask for. */
#include "kernels/common.h"
#include "program/calls.h"

typedef struct {
    wide_int cell[2]; /* hashes of the lattice planes on either side */
    wide weight;
} lattice_span;

WIDE_INLINE wide_int hash_of_plane(wide_int index, int32_t prime) {
    wide_int half = wide_int_set(NOISE_PERIOD / 2);
    wide_int wrapped = wide_int_sub(wide_and(wide_int_add(index, half), wide_int_set(NOISE_PERIOD - 1)), half);
    return wide_int_mul(wrapped, wide_int_set(prime));
}

WIDE_INLINE lattice_span span_of(wide x, int32_t prime) {
    x = wide_clamp(x, wide_set(-1e9F), wide_set(1e9F));
    wide whole = wide_floor(x), t = wide_sub(x, whole);
    wide_int cell = wide_truncate(whole), next = wide_int_add(cell, wide_int_set(1));
    /* 6t^5 - 15t^4 + 10t^3 has no kink in its slope where cells meet. */
    wide bend = wide_mul_add(wide_mul_add(t, wide_set(6), wide_set(-15)), t, wide_set(10));
    return (lattice_span){{hash_of_plane(cell, prime), hash_of_plane(next, prime)},
                          wide_mul(wide_mul(wide_mul(t, t), t), bend)};
}

wide mote_noise(wide x, wide y, wide z) {
    lattice_span across = span_of(x, 0x2c1b3c6d), up = span_of(y, 0x297a2d39), deep = span_of(z, 0x5f356495);
    wide faces[2];
    for (int k = 0; k < 2; k++) {
        wide edges[2];
        for (int j = 0; j < 2; j++) {
            wide_int row = wide_int_add(wide_int_add(up.cell[j], deep.cell[k]), wide_int_set(0x1b873593));
            edges[j] = wide_mix(wide_fraction(wide_hash(wide_int_add(row, across.cell[0]))),
                                wide_fraction(wide_hash(wide_int_add(row, across.cell[1]))), across.weight);
        }
        faces[k] = wide_mix(edges[0], edges[1], up.weight);
    }
    wide noise = wide_mul_add(wide_mix(faces[0], faces[1], deep.weight), wide_set(2), wide_set(-1));
    return wide_clamp(noise, wide_set(-1), wide_set(1));
}
