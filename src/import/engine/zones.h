/* Where particles are born, for a shape that a frame may move, turn and stretch. */
#ifndef MOTE_IMPORT_ZONES_H
#define MOTE_IMPORT_ZONES_H

#include "import/draft.h"
#include "import/engine/affine.h"

typedef enum {
    BIRTH_POINT,
    BIRTH_BOX,
    BIRTH_LINE,
    BIRTH_SPHERE,
    BIRTH_HEMISPHERE,
    BIRTH_RING,
    BIRTH_TORUS,
    BIRTH_MESH
} mote_birth_kind;

/* About the frame's origin. A round shape's axis is z, and a line lies along x. */
typedef struct {
    mote_birth_kind kind;
    double size[3];       /* of a box; and z is the height of a ring */
    double radius, inner; /* `inner` is a torus's thickness */
    double arc;           /* of a ring, in degrees from x; 0 is all of it */
    bool shell;
    bool even_radius; /* the radius of a ball or a whole disc is drawn evenly, which crowds its middle */
    const mote_json *along, *mesh, *speed;
} mote_birth_shape;

/* Adds a plain `position` if the frame leaves the shape one that a zone can be, or else a formula after it as well. */
void mote_add_birth_shape(mote_emitter_draft *emitter, const mote_birth_shape *shape, const mote_affine *frame);

#endif
