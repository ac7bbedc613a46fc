#include "import/packing.h"

#include "base/data_uri.h"

#include <zlib.h>

bool mote_append_base64(mote_importer *importer, const mote_bytes *bytes, mote_bytes *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->count; at += 3) {
        size_t count = bytes->count - at < 3 ? bytes->count - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) bits |= (uint32_t)(uint8_t)bytes->items[at + i] << (16 - 8 * i);
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++) group[i] = digits[bits >> (18 - 6 * i) & 63];
        if (!mote_importer_append(importer, text, group, sizeof group)) return false;
    }
    return true;
}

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

mote_status mote_decode_embedded(const mote_allocator *allocator, const char *uri, mote_bytes *bytes,
                                 mote_error *problem) {
    enum { GZIP = 0x1f, ZLIB = 0x78 }; /* first bytes, which no image format shares */
    mote_error failure;
    bytes->items = mote_data_uri_decode(uri, allocator, &bytes->count, &failure);
    if (!bytes->items && failure.status == MOTE_ERROR_MEMORY) return mote_fail_memory(problem);
    if (!bytes->items) return mote_fail(problem, MOTE_ERROR_INPUT, "its base64 is damaged");
    if (!bytes->count || (bytes->items[0] != GZIP && bytes->items[0] != ZLIB)) return MOTE_OK;
    mote_bytes packed = *bytes;
    *bytes = (mote_bytes){0};
    mote_status status = decompress(*allocator, &packed, bytes, problem);
    mote_free(allocator, packed.items);
    return status;
}
