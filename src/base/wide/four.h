/* What the sets of four lanes have no instruction for. */
#ifndef MOTE_BASE_WIDE_FOUR_H
#define MOTE_BASE_WIDE_FOUR_H

WIDE_INLINE wide_int wide_fetch(const void *table, const wide_int *indices) {
    int32_t found[4];
    for (size_t lane = 0; lane < 4; lane++) found[lane] = fetch_word(table, indices, lane);
    return wide_int_load(found);
}

WIDE_INLINE wide_int wide_gather(const void *table, wide_int index) {
    return wide_fetch(table, &index);
}

WIDE_INLINE void wide_fetch_pairs(const void *table, const wide_int *indices, wide_int pair[2]) {
    pair[0] = wide_fetch(table, indices);
    pair[1] = wide_fetch((const char *)table + 4, indices);
}

WIDE_INLINE wide wide_compress(wide x, unsigned bits) {
    static const uint8_t sources[16] = {0x00, 0x00, 0x01, 0x04, 0x02, 0x08, 0x09, 0x24,
                                        0x03, 0x0c, 0x0d, 0x34, 0x0e, 0x38, 0x39, 0xe4};
    if (bits == 15) return x;
    uint32_t lanes[4], kept[4];
    wide_int_store(lanes, wide_as_bits(x));
    for (int lane = 0; lane < 4; lane++) kept[lane] = lanes[sources[bits] >> (2 * lane) & 3];
    return wide_from_bits(wide_int_load(kept));
}

#endif
