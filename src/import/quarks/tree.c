/* A file's objects as a scene's tree, and its resources by uuid. */
#include "import/quarks/quarks.h"

typedef struct {
    mote_memo resources, nodes;
} tables;

const mote_node *mote_quarks_resource(mote_importer *importer, const mote_node *object, const char *key) {
    const tables *self = importer->format_state;
    return *member_text(object, key) ? mote_memo_find(&self->resources, member_text(object, key)) : NULL;
}

static mote_affine frame_of(mote_importer *importer, const mote_node *object) {
    double columns[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    mote_numbers_of(importer, mote_member(object, "matrix"), columns, COUNT_OF(columns));
    mote_affine frame;
    EACH_AXIS(i) {
        EACH_AXIS(axis) frame.axes[axis][i] = columns[4 * axis + i];
        frame.origin[i] = columns[12 + i];
    }
    return frame;
}

static mote_scene_node *find_node(mote_importer *importer, const mote_node *object, const char *key) {
    const tables *self = importer->format_state;
    return *member_text(object, key) ? mote_memo_find(&self->nodes, member_text(object, key)) : NULL;
}

static void plant(mote_importer *importer, mote_scene_node *parent, const mote_node *object) {
    tables *self = importer->format_state;
    mote_scene_node *node =
        mote_scene_node_create(importer, member_text(object, "name"), place_of_node(importer, object));
    quarks_parts *parts = mote_importer_take(importer, 1, sizeof *parts);
    if (!node || !parts) return;
    mote_scene_attach(parent, node);
    mote_memo_set(importer, &self->nodes, member_text(object, "uuid"), node);
    /* A system that was saved by itself has no object round it. */
    parts->own = mote_member(object, "emissionOverTime") ? object : mote_member(object, "ps");
    node->data = parts;
    node->local = frame_of(importer, object);
    node->is_system = parts->own != NULL;
    node->is_hidden = member_number(importer, object, "visible", 1) == 0;
    if (has_type(object, "Mesh"))
        mote_importer_warn(importer, node->place, "the Mesh \"%s\" is not a particle system, and is left out",
                           excerpt_of(node->name).text);
    EACH_MEMBER(child, mote_member(object, "children")) plant(importer, node, child);
    EACH_MEMBER(cue, mote_member(object, "animationData")) {
        const mote_scene_node *target = find_node(importer, cue, "targetUUID");
        if (target && has_type(cue, "ps")) ((quarks_parts *)target->data)->cue = cue;
        if (has_type(cue, "three"))
            mote_importer_warn(importer, place_of_node(importer, cue), "the animation of an object is left out");
    }
}

bool mote_quarks_find(mote_importer *importer) {
    static const char *const lists[] = {"geometries", "materials", "textures", "images"};
    const mote_node *file = mote_importer_json(importer);
    tables *self = importer->format_state = mote_importer_take(importer, 1, sizeof *self);
    mote_scene_node *root = mote_scene_node_create(importer, "", NOWHERE);
    if (!file || !self || !root) return false;
    for (int i = 0; i < COUNT_OF(lists); i++) {
        EACH_MEMBER(item, mote_member(file, lists[i]))
            mote_memo_set(importer, &self->resources, member_text(item, "uuid"), (void *)item);
    }
    plant(importer, root, mote_member(file, "object") ? mote_member(file, "object") : file);
    for (mote_scene_node *node = root; node; node = mote_scene_after(root, node)) {
        const quarks_parts *parts = node->data;
        EACH_MEMBER(behavior, node->is_system ? mote_member(parts->own, "behaviors") : NULL) {
            if (has_type(behavior, "EmitSubParticleSystem"))
                mote_scene_feed(importer, node, find_node(importer, behavior, "subParticleSystem"), behavior);
        }
    }
    return !has_failed(importer) && mote_scene_offer_effects(importer, root);
}
