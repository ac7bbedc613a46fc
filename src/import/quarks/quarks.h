/* three.quarks: three.js's JSON for objects, in which each ParticleEmitter has a `ps`. */
#ifndef MOTE_IMPORT_QUARKS_H
#define MOTE_IMPORT_QUARKS_H

#include "import/engine/looks.h"
#include "import/engine/surface.h"
#include "import/formats.h"
#include "import/nodes.h"

typedef struct {
    engine_system base;
    const mote_node *own; /* the `ps` */
    mote_affine motion;   /* the frame that behaviours work in */
    double scale;         /* of speeds: a system in the world's space scales only its births and sizes */
    int mode;
} quarks_system;

enum { QUARKS_BILLBOARD, QUARKS_STRETCHED, QUARKS_MESH, QUARKS_TRAIL, QUARKS_HORIZONTAL, QUARKS_VERTICAL };

/* Warns "NAME: ...". */
void mote_quarks_lose(const quarks_system *system, const mote_node *where, const char *what);

/* The geometry, material, texture or image whose uuid is the value of a key; NULL if there is none. */
const mote_node *mote_quarks_resource(mote_importer *importer, const mote_node *object, const char *key);

/* The last behaviour of this type, since each one of size or colour undoes those before it. */
const mote_node *mote_quarks_behavior(const quarks_system *system, const char *type);

/* These read a generator: of a number, of one or three, and of a colour. */
mote_track mote_quarks_track(mote_importer *importer, const mote_node *object, const char *key, double usual);
mote_tracks mote_quarks_tracks(mote_importer *importer, const mote_node *object, const char *key);
mote_palette mote_quarks_palette(mote_importer *importer, const mote_node *object, const char *key);

/* What a behaviour "BySpeed" goes over, which is the speed at birth. */
mote_over mote_quarks_over_speed(const quarks_system *system, const mote_node *behavior);

typedef struct {
    mote_json *source;
    double size[3]; /* what it must be multiplied by */
} quarks_mesh;

quarks_mesh mote_quarks_mesh(mote_importer *importer, const mote_node *geometry);
mote_surface mote_quarks_surface(const quarks_system *system);

void mote_quarks_add_births(quarks_system *system);
void mote_quarks_add_motion(quarks_system *system);
void mote_quarks_add_looks(quarks_system *system);

/* What a scene's node holds, if it is a system. */
typedef struct {
    const mote_node *own;
    const mote_node *cue; /* when a QuarksPrefab plays it */
} quarks_parts;

/* Builds the scene's tree, and offers its effects. */
bool mote_quarks_find(mote_importer *importer);

extern const mote_format_reader mote_quarks_reader;

#endif
