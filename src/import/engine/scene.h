/* A game engine's tree of nodes, and which of its particle systems make up each effect. */
#ifndef MOTE_IMPORT_SCENE_H
#define MOTE_IMPORT_SCENE_H

#include "import/draft.h"
#include "import/engine/affine.h"

enum { LONGEST_PREWARM = 600 }; /* in seconds */

typedef struct mote_scene_node mote_scene_node;

/* One end of a link by which the particles of one system give birth to those of another. */
typedef struct {
    mote_scene_node *other;
    const void *how; /* the format's own */
} mote_feed;

struct mote_scene_node {
    const char *name;
    mote_place place;
    void *data; /* the format's own */
    mote_affine local;
    bool is_system, is_hidden, is_fed;
    ARRAY(mote_feed) feeds;
    mote_scene_node *parent, *first, *last, *next;

    /* Set by mote_scene_offer_effects. */
    mote_affine world;
    int system_count; /* at or under it, of those that emit by themselves */

    /* Set by mote_scene_gather, for one effect. */
    const mote_scene_node *top;
    bool is_being_gathered;
    const char *emitter_name;
    ARRAY(mote_feed) sources;
};

typedef ARRAY(mote_scene_node *) mote_scene_nodes;

/* At the origin, with no parent. NULL on failure. */
mote_scene_node *mote_scene_node_create(mote_importer *importer, const char *name, mote_place place);

/* The child must have no parent yet. */
void mote_scene_attach(mote_scene_node *parent, mote_scene_node *child);

void mote_scene_feed(mote_importer *importer, mote_scene_node *from, mote_scene_node *to, const void *how);

/* Offers the effects under a root that only holds the file's own roots, and whose transform turns the engine's axes
 * into Mote's. An effect is the highest node with no more systems under it than one effect is likely to have. */
bool mote_scene_offer_effects(mote_importer *importer, mote_scene_node *root);

/* The systems of an effect, in the scene's order, with those that they feed. It names their emitters. */
mote_scene_nodes mote_scene_gather(mote_effect_draft *effect, mote_scene_node *top);

/* The node after this one in a walk of all that is under `top`; NULL after the last. */
mote_scene_node *mote_scene_after(const mote_scene_node *top, const mote_scene_node *node);

/* Gives the preview a floor, once, for particles that collide with the host's scene. Without one they would fall out of
 * the picture. It is where the scene's own ground is likely to be. */
void mote_add_floor(mote_effect_draft *effect, const mote_scene_node *top);

/* Where a node lies in an effect, whose origin is its top node's. A system that is fed lies at its parent particle. */
mote_affine mote_scene_frame(const mote_scene_node *top, const mote_scene_node *node);

#endif
