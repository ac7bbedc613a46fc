/* Art in a build with no libraries. A PNG that needs no change passes through, for the host to decode. */
#include "import/art.h"

static bool leave_to_command(mote_error *problem) {
    mote_fail(problem, MOTE_ERROR_UNSUPPORTED, "it needs converting, which the command `mote import` does");
    return false;
}

bool mote_art_allocate(mote_importer *importer, mote_image *image, mote_error *problem) {
    (void)importer, (void)image;
    return leave_to_command(problem);
}

bool mote_art_decode(mote_importer *importer, const mote_bytes *file, mote_image *image, mote_error *problem) {
    (void)file;
    return mote_art_allocate(importer, image, problem);
}

static int read_side(const char *at) {
    return at[0] || at[1] ? 0 : (uint8_t)at[2] << 8 | (uint8_t)at[3];
}

bool mote_art_from_image(mote_importer *importer, const mote_bytes *file, mote_image_changes changes, mote_art *art,
                         mote_error *problem) {
    enum { WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_SIZE = 24 };
    if (file->count < HEADER_SIZE || memcmp(file->items, "\x89PNG", 4) != 0 || !mote_is_clear(&changes, sizeof changes))
        return leave_to_command(problem);
    *art = (mote_art){{0}, "png", "image/png", read_side(file->items + WIDTH_AT), read_side(file->items + HEIGHT_AT)};
    if (!art->width || !art->height) return leave_to_command(problem);
    return mote_importer_append(importer, &art->bytes, file->items, file->count);
}

bool mote_art_from_pixels(mote_importer *importer, const mote_image *image, mote_art *art) {
    (void)importer, (void)image, (void)art;
    return false;
}

bool mote_art_from_mesh(mote_importer *importer, const mote_bytes *file, const char *path, mote_art *art,
                        mote_error *problem) {
    (void)importer, (void)file, (void)path, (void)art;
    return leave_to_command(problem);
}

bool mote_art_unpack(mote_importer *importer, const mote_bytes *packed, mote_bytes *bytes, mote_error *problem) {
    (void)importer, (void)packed, (void)bytes;
    return leave_to_command(problem);
}
