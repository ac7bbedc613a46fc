/* Reading a whole file through a reader that is called twice. */
#include "assets/assets.h"

static void *fail_reading(const char *path, const mote_error *reason, mote_error *error) {
    mote_fail(error, reason->status ? reason->status : MOTE_ERROR_FILE, "cannot read \"%.400s\": %.500s", path,
              reason->message[0] ? reason->message : "the file reader gave no reason");
    return NULL;
}

static void *read_whole(const mote_effect_options *options, const char *path, const char *shown, size_t limit,
                        size_t *size, mote_error *error) {
    mote_file_reader *reader = options->read_file ? options->read_file : mote_system_read;
    mote_error reason = {0};
    size_t room = 0;
    if (!reader(options->user, path, NULL, &room, &reason)) return fail_reading(shown, &reason, error);
    if (room > limit) {
        mote_fail(error, MOTE_ERROR_INPUT, "\"%.400s\" is larger than the limit of %u MiB for a file", shown,
                  (unsigned)(limit >> 20));
        return NULL;
    }
    void *bytes = mote_allocate(&options->allocator, room);
    if (!bytes) {
        mote_fail_memory(error);
        return NULL;
    }
    *size = room;
    if (reader(options->user, path, bytes, size, &reason)) {
        if (*size <= room) return bytes;
        mote_fail(&reason, MOTE_ERROR_FILE, "it grew while it was being read");
    }
    mote_free(&options->allocator, bytes);
    return fail_reading(shown, &reason, error);
}

void *mote_read_asset(const mote_effect_options *options, const mote_location *location, size_t *size,
                      mote_error *error) {
    return read_whole(options, location->real, location->shown, MAX_ASSET_BYTES, size, error);
}

void *mote_read_file(const mote_effect_options *options, const char *path, size_t limit, size_t *size,
                     mote_error *error) {
    return read_whole(options, path, path, limit, size, error);
}
