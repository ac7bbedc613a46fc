#include "playlist.h"

#include "bundled.h"

#include <string.h>

/* A file that was missing is not among those that the playing effect uses, so its folder is watched for it. */
static file_stamp stamp_of(const playlist *self, const playback *playing) {
    return watch_stamp(&playing->loaded->source, self->broken && self->error.status == MOTE_ERROR_FILE);
}

static bool load(playlist *self, int position, bool again, playback *playing) {
    const char *before = self->other_name;
    if (position != self->home) self->other_name = bundled_effects[position].name;
    uint64_t text = again ? watch_stamp(&playing->loaded->source, false).text : 0;
    self->broken = !playback_load(playing, position == self->home ? self->typed : &self->others, again, &self->error);
    if (self->broken) self->other_name = before;
    if (!playing->loaded) return false;

    self->loaded = stamp_of(self, playing);
    if (again) self->loaded.text = text; /* from before it was read, so that a save meanwhile is not missed */
    return !self->broken;
}

bool playlist_open(playlist *self, const options *given, playback *playing) {
    *self = (playlist){.typed = given, .others = *given};
    self->others.operands = (word_list){&self->other_name, 1};
    self->others.parameters.count = self->others.edits.count = 0;
    self->others.typed &= ~(OPTION(PARAM) | OPTION(SET) | OPTION(TIME));
    self->others.time = 0;
    if (!load(self, self->home, false, playing)) return false;

    mote_spelling spelling;
    const bundled_effect *bundled =
        playing->loaded->source.path ? NULL : find_bundled(given->operands.items[0], &spelling);
    while (bundled_effects[self->length].name) self->length++;
    self->position = self->home = bundled ? (int)(bundled - bundled_effects) : self->length++;
    return true;
}

void playlist_move(playlist *self, int steps, playback *playing) {
    self->position = (self->position + steps + self->length) % self->length;
    load(self, self->position, false, playing);
}

void playlist_reload(playlist *self, playback *playing) {
    bool same_effect = (playing->loaded->given == self->typed) == (self->position == self->home);
    load(self, self->position, same_effect, playing);
}

static bool same(file_stamp a, file_stamp b) {
    return a.text == b.text && a.assets == b.assets;
}

bool playlist_was_saved(playlist *self, const playback *playing) {
    file_stamp before = self->seen;
    self->seen = stamp_of(self, playing);
    return same(before, self->seen) && !same(self->seen, self->loaded);
}

const char *playlist_name(const playback *playing) {
    const char *name = playing->loaded->given->operands.items[0], *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}
