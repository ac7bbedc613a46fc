/* The channels that follow each record of a shaded draw. */
#ifndef MOTE_KERNELS_CHANNELS_H
#define MOTE_KERNELS_CHANNELS_H

#include "kernels/common.h"

/* Those of WIDTH particles, as the rows that are stored. */
typedef struct {
    int count;
    wide_row rows[MOTE_MAX_CHANNELS / 4][WIDTH];
} channel_rows;

WIDE_SHARED void read_channels(const channel_streams *from, size_t i, channel_rows *made) {
    made->count = from->count / 4;
    for (int row = 0; row < made->count; row++) {
        const stream *four = from->streams + (size_t)4 * row;
        wide_transpose(wide_read(four[0], i), wide_read(four[1], i), wide_read(four[2], i), wide_read(four[3], i),
                       made->rows[row]);
    }
}

/* Returns where they end. */
WIDE_INLINE char *put_channels(char *to, const channel_rows *from, int lane) {
    for (int row = 0; row < from->count; row++, to += sizeof(wide_row)) wide_store_row(to, from->rows[row][lane]);
    return to;
}

#endif
