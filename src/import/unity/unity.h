/* Unity's ParticleSystem, in a .prefab or a .unity file. Unity is left-handed, so z is mirrored. */
#ifndef MOTE_IMPORT_UNITY_H
#define MOTE_IMPORT_UNITY_H

#include "import/engine/looks.h"
#include "import/engine/surface.h"
#include "import/formats.h"
#include "import/unity/objects.h"

/* What a scene's node holds, if it is a system. */
typedef struct {
    unity_placement *placement;
    const unity_value *own, *renderer;
    bool is_drawn;
} unity_parts;

typedef struct {
    engine_system base;
    const unity_parts *parts;
    const unity_value *initial; /* the main module */
    double pace;                /* how much faster than real time it runs */
    mote_affine motion;         /* the frame of speeds and sizes, which may lack the scale of births */
    double scale;
    double most_alive; /* particles, if it had no limit */
} unity_system;

/* A module; NULL unless it is enabled. */
static inline const unity_value *unity_module(const unity_parts *parts, const char *name) {
    const unity_value *module = mote_unity_get(parts->own, name);
    return unity_flag(module, "enabled") ? module : NULL;
}

/* Warns "NAME: ...". */
void mote_unity_lose(const unity_system *system, const unity_value *where, const char *what);

void mote_unity_warn_of_losses(const unity_system *system);

/* One number for a MinMaxCurve, with a warning that names it if it is random or changes. */
double mote_unity_mean(const unity_system *system, const unity_value *module, const char *key, double usual,
                       const char *name);

/* A MinMaxCurve, or a bare number. */
mote_track mote_unity_track(const unity_value *map, const char *key, double usual);

/* A MinMaxGradient, and a colour. */
mote_palette mote_unity_palette(const unity_value *map, const char *key);
void mote_unity_color(const unity_value *value, double rgba[4]);

/* The scene's node for a transform, with all above it. */
mote_scene_node *mote_unity_node(unity_object *transform);

/* Builds the scene's tree, and offers its effects. */
bool mote_unity_find(mote_importer *importer);

typedef struct {
    mote_json *source; /* NULL if there is none */
    double size[3];    /* what it must be multiplied by */
    mote_affine turn;  /* from its own axes to Unity's */
} unity_mesh;

unity_mesh mote_unity_mesh(mote_importer *importer, const unity_value *reference);
mote_surface mote_unity_surface(mote_importer *importer, const unity_value *reference, bool is_mesh, mote_place place);

/* Sets the surface's texture, and what its import settings say. */
void mote_unity_set_texture(mote_importer *importer, mote_surface *surface, const unity_value *reference);

/* For a sheet module that lists sprites. The second returns the draw's `sheet`. */
int mote_unity_count_sprites(const unity_value *module);
mote_json *mote_unity_set_sprites(mote_importer *importer, mote_surface *surface, const unity_value *module);

void mote_unity_add_births(unity_system *system);
void mote_unity_add_motion(unity_system *system);
void mote_unity_add_looks(unity_system *system);
void mote_unity_add_draws(unity_system *system, double brightness, const unity_mesh *mesh);

enum { UNITY_BILLBOARD, UNITY_STRETCHED, UNITY_HORIZONTAL, UNITY_VERTICAL, UNITY_MESH, UNITY_UNSEEN };
enum { ALIGN_TO_VIEW, ALIGN_TO_WORLD, ALIGN_TO_TRANSFORM, ALIGN_TO_EYE, ALIGN_TO_HEADING };

static inline int unity_render_mode(const unity_parts *parts) {
    return parts->is_drawn ? unity_choice(parts->renderer, "m_RenderMode", 0) : UNITY_UNSEEN;
}

/* The columns or rows of a sheet. */
static inline int unity_tiles(const unity_value *module, const char *key) {
    return (int)clamp(mote_unity_number(module, key, 1), 1, 128);
}

/* A draw's `facing`. */
const char *mote_unity_facing(const unity_system *system);

extern const mote_format_reader mote_unity_reader;

#endif
