/* Particle Designer. Its three formats hold the same keys: each reader sets them, and one conversion follows. */
#ifndef MOTE_IMPORT_DESIGNER_H
#define MOTE_IMPORT_DESIGNER_H

#include "import/assets.h"
#include "import/formats.h"

/* A number from base - variance to base + variance. */
typedef struct {
    double base, variance;
} mote_varied;

enum { START, FINISH };

/* An absent key is 0. */
typedef struct {
    mote_importer *importer;
    bool is_pex, has_capacity;
    double capacity, duration, emitter_type, position_type, y_flipped, blend_source, blend_destination;
    double box[2], gravity[2];
    mote_varied life, angle, speed, radial, tangential, turn_rate;
    mote_varied size[2], rotation[2], radius[2], color[2][4];
    mote_texture_request texture;
} mote_designer;

static inline bool is_radius_mode(const mote_designer *designer) {
    return designer->emitter_type == 1;
}

/* Of a size or a radius. */
static inline bool keeps_start(const mote_designer *designer, const mote_varied ends[2]) {
    return !designer->is_pex && ends[FINISH].base == -1;
}

/* Takes a key's value as text, whatever its type. */
bool mote_designer_set(mote_designer *designer, const char *key, const char *value, mote_place place);

bool mote_designer_convert(mote_designer *designer);

/* A parallel camera that holds the effect, as a preview. */
mote_json *mote_designer_preview(const mote_designer *designer);

extern const mote_format_reader mote_plist_reader, mote_pex_reader, mote_flat_json_reader;

#endif
