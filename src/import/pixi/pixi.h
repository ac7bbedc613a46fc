/* pixi's particle-emitter. Its old format and that of version 5 are both read into one description, which is then
 * converted. In it y is down, and angles are clockwise degrees. */
#ifndef MOTE_IMPORT_PIXI_H
#define MOTE_IMPORT_PIXI_H

#include "import/formats.h"
#include "import/frames.h"
#include "import/gradients.h"
#include "import/nodes.h"

/* A curve over a particle's life, times one draw from between the factors. With no keys it is 1. */
typedef struct {
    mote_hermite curve;
    double factors[2];
} mote_pixi_value;

typedef struct {
    ARRAY(int) frames; /* each is one of the emitter's images */
    double rate;       /* frames a second; 0 to last for the particle's life */
    bool loops;
} mote_pixi_animation;

typedef struct {
    mote_importer *importer;
    const mote_node *root;

    enum { PIXI_POINT, PIXI_BURST, PIXI_RECTANGLE, PIXI_TORUS, PIXI_CHAINS } spawn;
    double corner[2], size[2]; /* a torus's centre is its corner, and its size is its inner and outer radius */
    bool faces_outward;        /* from a torus */
    double burst_start, burst_spacing, burst_distance;
    const mote_node *chains;

    mote_pixi_value alpha, scale, speed;
    mote_gradient color;
    double acceleration[2], most_speed;
    bool faces_velocity;
    const mote_node *path; /* a string: how far it strays sideways, as a function of x */

    double rotation[2], spin[2], spin_acceleration;
    bool has_fixed_rotation; /* `rotation` then sets only the heading */
    double fixed_rotation;

    const mote_node *blend, *art; /* the second is only where warnings point */
    ARRAY(const char *) images;
    bool images_take_turns;
    ARRAY(mote_pixi_animation) animations;
} mote_pixi_emitter;

/* Each fills in all but the importer and the root. */
void mote_pixi_read_old(mote_pixi_emitter *self);
void mote_pixi_read_behaviors(mote_pixi_emitter *self, const mote_node *behaviors);

/* Each takes {start, end} or {list: [{time, value}]}, and works the eases into the result. */
mote_hermite mote_pixi_curve(const mote_pixi_emitter *self, const mote_node *node);
mote_gradient mote_pixi_gradient(const mote_pixi_emitter *self, const mote_node *node);

/* Such as "ff8000", "#ff8000" or "0xff8000". */
void mote_pixi_color(mote_importer *importer, const mote_node *text, double color[3]);

/* Reads two members of an object, which are 0 if absent. */
static inline void read_pair(mote_importer *importer, const mote_node *object, const char *first, const char *second,
                             double pair[2]) {
    pair[0] = member_number(importer, object, first, 0);
    pair[1] = member_number(importer, object, second, 0);
}

static inline mote_track pixi_track(mote_pixi_value value) {
    return track_of(value.factors[0], value.factors[1], value.curve);
}

/* The parts of the conversion. The first returns a particle's number in its wave, as a formula. */
const char *mote_pixi_add_emission(mote_emitter_draft *emitter, const mote_pixi_emitter *source);
void mote_pixi_add_motion(mote_emitter_draft *emitter, const mote_pixi_emitter *source, const char *number);

/* A path's expression as a formula of `x`. NULL, with a warning, if it cannot be one. */
mote_json *mote_pixi_path(mote_importer *importer, const mote_node *path);

/* The atlases near the file. Set the importer, and free the image's pixels at the end. */
typedef struct {
    mote_importer *importer;
    bool were_listed;
    mote_memo frames;
    const char *image_path; /* of the last atlas that was used */
    mote_image image;
} mote_pixi_atlases;

/* A mote_frame_finder, whose context is those. */
bool mote_pixi_find_frame(void *context, const char *name, mote_image *image);

extern const mote_format_reader mote_pixi_reader;

#endif
