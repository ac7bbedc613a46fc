/* How a sheet lies in a GPU's array texture. */
#ifndef MOTE_GEOMETRY_SHEETS_H
#define MOTE_GEOMETRY_SHEETS_H

#include "mote/frame.h"

/* Each cell has a layer, unless there are too few: then several cells are stacked in one, one above another. They start
 * a power of two apart, so that they stay apart in every mipmap level. */
typedef struct {
    int width, height, cells;
    int stacked, pitch; /* cells in a layer, and texels from the top of one to the next */
    int layers, last_level;
} sheet_layout;

/* `most_layers` may be 0 for no limit. */
static inline sheet_layout lay_out_sheet(const mote_texture *texture, int most_layers) {
    sheet_layout sheet = {texture->image.width / texture->columns, texture->image.height / texture->rows,
                          texture->columns * texture->rows};
    sheet.stacked = most_layers > 0 ? (sheet.cells - 1) / most_layers + 1 : 1;
    sheet.layers = (sheet.cells + sheet.stacked - 1) / sheet.stacked;
    sheet.pitch = sheet.stacked > 1 ? 1 : sheet.height;
    while (sheet.pitch < sheet.height) sheet.pitch *= 2;
    int longest = sheet.width > sheet.height ? sheet.width : sheet.height;
    if (sheet.stacked > 1 && sheet.pitch < longest) longest = sheet.pitch;
    while (longest >> (sheet.last_level + 1)) sheet.last_level++;
    return sheet;
}

#endif
