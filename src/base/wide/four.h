/* What the sets of four lanes have no instruction for. */
#ifndef MOTE_BASE_WIDE_FOUR_H
#define MOTE_BASE_WIDE_FOUR_H

WIDE_INLINE wide_int wide_gather(const void *table, wide_int index) {
    const char *bytes = table;
    uint32_t at[4], found[4];
    wide_int_store(at, index);
    for (int lane = 0; lane < 4; lane++) memcpy(&found[lane], bytes + (size_t)at[lane] * 4, 4);
    return wide_int_load(found);
}

WIDE_INLINE void wide_gather_pairs(const void *table, wide_int index, wide_int pair[2]) {
    pair[0] = wide_gather(table, index);
    pair[1] = wide_gather((const char *)table + 4, index);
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
