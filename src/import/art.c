/* What is done to an image between decoding and encoding it, in any build. */
#include "import/art.h"

#define MOST_DECODED_BYTES ((size_t)1 << 30)

static void adjust(const mote_image *image, mote_image_changes changes) {
    size_t row = (size_t)image->width * 4, size = row * (size_t)image->height;
    for (size_t top = 0, bottom = size - row; changes.flip && top < bottom; top += row, bottom -= row) {
        for (size_t i = 0; i < row; i++) {
            uint8_t kept = image->pixels[top + i];
            image->pixels[top + i] = image->pixels[bottom + i];
            image->pixels[bottom + i] = kept;
        }
    }
    for (uint8_t *pixel = image->pixels; pixel < image->pixels + size; pixel += 4) {
        if (changes.alpha_from_gray) pixel[3] = (uint8_t)((pixel[0] + pixel[1] + pixel[2]) / 3);
        if (changes.no_alpha) pixel[3] = 255;
        for (int channel = 0; changes.alpha_twice && channel < 3; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
    }
}

bool mote_art_allocate(mote_importer *importer, mote_image *image, mote_error *problem) {
    size_t size = (size_t)image->width * (size_t)image->height * 4;
    if (size > MOST_DECODED_BYTES - importer->decoded_bytes) {
        mote_fail(problem, MOTE_ERROR_INPUT, "with it, the file's images pass the limit of 1 GiB");
        return false;
    }
    importer->decoded_bytes += size;
    image->pixels = mote_allocate_zeroed(importer->allocator, size, 1);
    return image->pixels || mote_importer_out_of_memory(importer);
}

bool mote_art_decode(mote_importer *importer, const mote_bytes *file, mote_image *image, mote_error *problem) {
    *image = (mote_image){0};
    *problem = (mote_error){0};
    return mote_art_read(importer, file, image, problem) && mote_art_allocate(importer, image, problem) &&
           mote_art_read(importer, file, image, problem);
}

void mote_art_warn(mote_importer *importer, const char *path, const mote_error *problem) {
    if (problem->status == MOTE_OK && *problem->message)
        mote_importer_warn(importer, NOWHERE, "\"%s\": %s", excerpt_of(file_name_of(path)).text, problem->message);
}

bool mote_art_from_image(mote_importer *importer, const mote_bytes *file, mote_image_changes changes, mote_art *art,
                         mote_error *problem) {
    if (mote_is_clear(&changes, sizeof changes) && mote_art_pass_on(importer, file, art)) return !has_failed(importer);
    mote_image image;
    bool decoded = mote_art_decode(importer, file, &image, problem);
    if (decoded) adjust(&image, changes);
    bool done = decoded && mote_art_from_pixels(importer, &image, art);
    if (decoded && !done && !has_failed(importer))
        mote_fail(problem, MOTE_ERROR_UNSUPPORTED, "it could not be made into a PNG");
    mote_free(importer->allocator, image.pixels);
    return done;
}
