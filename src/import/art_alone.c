/* Art in a build with no libraries. A PNG that needs no change passes through, and the host converts any other image.
 */
#include "import/art.h"

static bool leave_to_command(mote_error *problem) {
    mote_fail(problem, MOTE_ERROR_UNSUPPORTED, "it needs converting, which the command `mote import` does");
    return false;
}

bool mote_art_read(mote_importer *importer, const mote_bytes *file, mote_image *image, mote_error *problem) {
    const mote_import_options *options = &importer->options;
    if (!options->decode_image) return leave_to_command(problem);
    return options->decode_image(options->user, file->items, file->count, image, problem);
}

static int read_side(const char *at) {
    return at[0] || at[1] ? 0 : (uint8_t)at[2] << 8 | (uint8_t)at[3];
}

bool mote_art_pass_on(mote_importer *importer, const mote_bytes *file, mote_art *art) {
    enum { WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_SIZE = 24 };
    if (file->count < HEADER_SIZE || memcmp(file->items, "\x89PNG", 4) != 0) return false;
    *art = (mote_art){{0}, "png", "image/png", read_side(file->items + WIDTH_AT), read_side(file->items + HEIGHT_AT)};
    if (!art->width || !art->height) return false;
    mote_importer_append(importer, &art->bytes, file->items, file->count);
    return true;
}

bool mote_art_from_pixels(mote_importer *importer, const mote_image *image, mote_art *art) {
    const mote_import_options *options = &importer->options;
    *art = (mote_art){{0}, "png", "image/png", image->width, image->height};
    size_t size = 0;
    if (!options->encode_png || !options->encode_png(options->user, image, NULL, &size)) return false;
    if (!array_reserve(importer->allocator, &art->bytes, size)) return mote_importer_out_of_memory(importer);
    art->bytes.count = size;
    return options->encode_png(options->user, image, art->bytes.items, &size);
}

bool mote_art_from_mesh(mote_importer *importer, const mote_bytes *file, const char *path, mote_art *art,
                        mote_error *problem) {
    (void)importer, (void)file, (void)path, (void)art;
    return leave_to_command(problem);
}

bool mote_art_unpack(mote_importer *importer, const mote_bytes *packed, mote_bytes *bytes, mote_error *problem) {
    (void)problem;
    return mote_importer_append(importer, bytes, packed->items, packed->count);
}
