/* Images through mote::media and zlib. */
#include "import/art.h"

#include "mote/media.h"

#include <zlib.h>

#define MOST_DECODED_BYTES ((size_t)1 << 30)

static void *allocate_for_zlib(void *allocator, uInt count, uInt size) {
    return mote_allocate_zeroed(allocator, count, size);
}

static void free_for_zlib(void *allocator, void *memory) {
    mote_free(allocator, memory);
}

static mote_status decompress(mote_allocator allocator, const mote_bytes *packed, mote_bytes *bytes,
                              mote_error *problem) {
    enum { EITHER_HEADER = 32, CHUNK = 1 << 16 };
    z_stream stream = {.next_in = (Bytef *)packed->items,
                       .avail_in = (uInt)packed->count,
                       .zalloc = allocate_for_zlib,
                       .zfree = free_for_zlib,
                       .opaque = &allocator};
    int result = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
    while (result == Z_OK && bytes->count <= MOST_BYTES) {
        if (!array_reserve(&allocator, bytes, bytes->count + CHUNK)) {
            result = Z_MEM_ERROR;
            break;
        }
        stream.next_out = (Bytef *)bytes->items + bytes->count;
        stream.avail_out = CHUNK;
        result = inflate(&stream, Z_NO_FLUSH);
        bytes->count += CHUNK - stream.avail_out;
    }
    const char *reason = stream.msg ? stream.msg : "it is cut short";
    inflateEnd(&stream);
    if (result == Z_MEM_ERROR) return mote_fail_memory(problem);
    if (bytes->count > MOST_BYTES) return mote_fail(problem, MOTE_ERROR_INPUT, "it unpacks to more than 64 MiB");
    return result == Z_STREAM_END ? MOTE_OK : mote_fail(problem, MOTE_ERROR_INPUT, "its gzip is damaged: %s", reason);
}

bool mote_art_unpack(mote_importer *importer, const mote_bytes *packed, mote_bytes *bytes, mote_error *problem) {
    return decompress(*importer->allocator, packed, bytes, problem) == MOTE_OK;
}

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

typedef struct {
    mote_importer *importer;
    mote_bytes *bytes;
} sink;

static bool keep_bytes(void *user, const void *bytes, size_t size) {
    const sink *self = user;
    return mote_importer_append(self->importer, self->bytes, bytes, size);
}

bool mote_art_from_pixels(mote_importer *importer, const mote_image *image, mote_art *art) {
    *art = (mote_art){.extension = "png", .media_type = "image/png", .width = image->width, .height = image->height};
    return mote_png_encode(image, keep_bytes, &(sink){importer, &art->bytes}, NULL) == MOTE_OK ||
           mote_importer_out_of_memory(importer);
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
    return mote_image_decode(NULL, file->items, file->count, image, problem) &&
           mote_art_allocate(importer, image, problem) &&
           mote_image_decode(NULL, file->items, file->count, image, problem);
}

bool mote_art_from_image(mote_importer *importer, const mote_bytes *file, mote_image_changes changes, mote_art *art,
                         mote_error *problem) {
    mote_image image;
    bool decoded = mote_art_decode(importer, file, &image, problem);
    if (decoded) adjust(&image, changes);
    bool done = decoded && mote_art_from_pixels(importer, &image, art);
    mote_free(importer->allocator, image.pixels);
    return done;
}
