/* Particle Designer. Its formats hold the same keys: each reader sets them, and one conversion follows. */
#ifndef MOTE_IMPORT_DESIGNER_H
#define MOTE_IMPORT_DESIGNER_H

#include "import/assets.h"
#include "import/formats.h"

/* A number from base - variance to base + variance. */
typedef struct {
    double base, variance;
} mote_varied;

enum { START, FINISH };

/* OpenGL's blend factors. */
enum { ONE = 1, SOURCE_ALPHA = 770, ONE_MINUS_SOURCE_ALPHA, DESTINATION_ALPHA, ONE_MINUS_DESTINATION_COLOR = 775 };

/* The values of emitterType. Each has keys that the other never reads. */
enum { GRAVITY_MODE, RADIUS_MODE, EITHER_MODE };

/* An absent key is 0. */
typedef struct {
    mote_importer *importer;
    bool is_pex, is_felgo, has_capacity;
    double capacity, duration, emitter_type, position_type, y_flipped, blend_source, blend_destination;
    double box[2], gravity[2];
    mote_varied life, angle, speed, radial, tangential, turn_rate;
    mote_varied size[2], rotation[2], radius[2], color[2][4];
    double turn; /* of the whole emitter, in degrees clockwise, which only Felgo has */
    mote_texture_request texture;

    /* For each mode, the first of its keys that is no number. Some editors leave junk in the mode that is not used. */
    struct {
        const char *key, *value;
        mote_place place;
    } junk[EITHER_MODE];
} mote_designer;

static inline bool is_radius_mode(const mote_designer *designer) {
    return designer->emitter_type == RADIUS_MODE;
}

/* Of a size or a radius. */
static inline bool keeps_start(const mote_designer *designer, const mote_varied ends[2]) {
    return !designer->is_pex && ends[FINISH].base == -1;
}

/* Takes a key's value as text, whatever its type. */
bool mote_designer_set(mote_designer *designer, const char *key, const char *value, mote_place place);

/* Call it once all keys are set. It refuses what the emitter cannot do without. */
bool mote_designer_check(mote_designer *designer);

bool mote_designer_convert(mote_designer *designer);

/* A parallel camera that holds the effect, as a preview. */
mote_json *mote_designer_preview(const mote_designer *designer);

extern const mote_format_reader mote_plist_reader, mote_binary_plist_reader, mote_pex_reader, mote_flat_json_reader;

#endif
