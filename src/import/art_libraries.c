/* Images through mote::media and zlib. */
#include "import/art.h"

#include "mote/media.h"

#include <zlib.h>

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

bool mote_art_read(mote_importer *importer, const mote_bytes *file, mote_image *image, mote_error *problem) {
    (void)importer;
    return mote_image_decode(NULL, file->items, file->count, image, problem);
}

bool mote_art_pass_on(mote_importer *importer, const mote_bytes *file, mote_art *art) {
    (void)importer, (void)file, (void)art;
    return false;
}
