#include "playlist.h"

#include "bundled.h"

#include <string.h>

/* A file's date can lag the wall clock by a tick of the system's timer. */
#define DATE_LAG 0.02

static file_stamp stamp_of(const playback *playing) {
    return watch_stamp(&(playing->failed ? playing->failed : playing->loaded)->source);
}

static bool load(playlist *self, int position, bool keep_place, playback *playing) {
    const char *before = self->other_name;
    if (position != self->home) self->other_name = bundled_effects[position].name;
    double began = wall_clock();
    bool loaded = playback_load(playing, position == self->home ? self->typed : &self->others, keep_place);
    if (!loaded) self->other_name = before;
    if (!playing->loaded) return false;

    /* A file that was saved during the load may have been read before that, so it must count as changed. */
    file_stamp stamp = stamp_of(playing);
    bool saved_meanwhile = stamp.latest_change > began - DATE_LAG && stamp.latest_change <= wall_clock();
    self->loaded = saved_meanwhile ? ~stamp.hash : stamp.hash;
    return loaded;
}

bool playlist_open(playlist *self, const options *given, playback *playing) {
    *self = (playlist){.typed = given, .others = *given};
    self->others.operands = (word_list){&self->other_name, 1};
    self->others.parameters.count = self->others.edits.count = self->others.solos.count = 0;
    self->others.typed &= ~(OPTION(PARAM) | OPTION(SET) | OPTION(SOLO) | OPTION(TIME));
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

bool playlist_was_saved(playlist *self, const playback *playing) {
    uint64_t before = self->seen;
    self->seen = stamp_of(playing).hash;
    return self->seen == before && self->seen != self->loaded;
}

const char *playlist_name(const playback *playing) {
    return without_folder(playing->loaded->given->operands.items[0]);
}
