#include "import/engine/scene.h"

#include "import/assets.h"

enum { MOST_IN_ONE_EFFECT = 16, MOST_EMITTERS = 1024, MOST_SOURCES = 16, MOST_DEPTH = 256 };

mote_scene_node *mote_scene_node_create(mote_importer *importer, const char *name, mote_place place) {
    mote_scene_node *node = mote_importer_take(importer, 1, sizeof *node);
    if (node) *node = (mote_scene_node){name, place, .local = AFFINE_IDENTITY};
    return node;
}

void mote_scene_attach(mote_scene_node *parent, mote_scene_node *child) {
    child->parent = parent;
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
}

void mote_scene_feed(mote_importer *importer, mote_scene_node *from, mote_scene_node *to, const void *how) {
    if (!to || !to->is_system || to == from) {
        mote_importer_warn(importer, from->place,
                           "a sub-emitter of %s is not another system of this file, and is left out",
                           excerpt_of(from->name).text);
    } else if (scratch_push(importer, &from->feeds, (mote_feed){to, how})) {
        to->is_fed = true;
    }
}

static bool settle(mote_importer *importer, mote_scene_node *node, int depth) {
    if (depth > MOST_DEPTH)
        return mote_importer_refuse(importer, node->place, "nodes are nested deeper than the limit of %d", MOST_DEPTH);
    node->world = node->parent ? mote_affine_join(node->parent->world, node->local) : node->local;
    node->system_count = node->is_system && !node->is_fed;
    for (mote_scene_node *child = node->first; child; child = child->next) {
        if (!settle(importer, child, depth + 1)) return false;
        node->system_count += child->system_count;
    }
    return true;
}

static void find_tops(mote_importer *importer, mote_scene_node *group, mote_scene_nodes *tops) {
    for (mote_scene_node *node = group->first; node; node = node->next) {
        if (node->system_count > MOST_IN_ONE_EFFECT && !node->is_system) {
            find_tops(importer, node, tops);
        } else if (node->system_count) {
            (void)scratch_push(importer, tops, node);
        }
    }
}

bool mote_scene_offer_effects(mote_importer *importer, mote_scene_node *root) {
    mote_scene_nodes tops = {0};
    if (!root || !settle(importer, root, 0)) return false;
    find_tops(importer, root, &tops);
    if (!tops.count) return mote_importer_refuse(importer, NOWHERE, "it holds no particle system");
    for (size_t i = 0; i < tops.count; i++) {
        const char *name = tops.count > 1 ? tops.items[i]->name : "";
        if (!mote_importer_offer(importer, name, strlen(name), tops.items[i])) return false;
    }
    return true;
}

mote_scene_node *mote_scene_after(const mote_scene_node *top, const mote_scene_node *node) {
    if (node->first) return node->first;
    while (node != top && !node->next) node = node->parent;
    return node == top ? NULL : node->next;
}

static bool is_shown(const mote_scene_node *top, const mote_scene_node *node) {
    while (node != top && !node->is_hidden) node = node->parent;
    return node == top;
}

static void gather(mote_effect_draft *effect, const mote_scene_node *top, mote_scene_node *node,
                   mote_scene_nodes *systems) {
    mote_importer *importer = effect->importer;
    if (systems->count == MOST_EMITTERS) {
        mote_importer_refuse(importer, top->place, "%s holds more particle systems than the limit of %d",
                             excerpt_of(top->name).text, MOST_EMITTERS);
    }
    if (has_failed(importer) || !scratch_push(importer, systems, node)) return;
    node->top = top;
    node->emitter_name = mote_emitter_name(effect, node->name);
    node->sources.count = 0;
    node->is_being_gathered = true;
    for (size_t i = 0; i < node->feeds.count; i++) {
        mote_scene_node *fed = node->feeds.items[i].other;
        if (fed->top != top) gather(effect, top, fed, systems);
        if (fed->is_being_gathered || fed->sources.count == MOST_SOURCES) {
            mote_importer_warn(importer, node->place,
                               "%s does not feed %s, which would make a circle or too many parents",
                               excerpt_of(node->name).text, excerpt_of(fed->name).text);
        } else {
            (void)scratch_push(importer, &fed->sources, (mote_feed){node, node->feeds.items[i].how});
        }
    }
    node->is_being_gathered = false;
}

mote_scene_nodes mote_scene_gather(mote_effect_draft *effect, mote_scene_node *top) {
    /* If all are hidden, they wait for a script to show them. */
    bool any_shown = false;
    for (const mote_scene_node *node = top; node; node = mote_scene_after(top, node))
        any_shown |= node->is_system && !node->is_fed && is_shown(top, node);

    mote_scene_nodes systems = {0};
    for (mote_scene_node *node = top; node; node = mote_scene_after(top, node)) {
        if (!node->is_system || node->is_fed) continue;
        if (!any_shown || is_shown(top, node)) {
            gather(effect, top, node, &systems);
        } else {
            mote_importer_warn(effect->importer, node->place, "%s is hidden, and is left out",
                               excerpt_of(node->name).text);
        }
    }
    return systems;
}

mote_affine mote_scene_frame(const mote_scene_node *top, const mote_scene_node *node) {
    mote_affine frame = node->world;
    EACH_AXIS(i) frame.origin[i] = node->is_fed ? 0 : frame.origin[i] - top->world.origin[i];
    return frame;
}

void mote_add_floor(mote_effect_draft *effect, const mote_scene_node *top) {
    mote_importer *importer = effect->importer;
    if (effect->has_floor) return;
    effect->has_floor = true;
    mote_decimal y = mote_number_text(top->world.origin[1] > 0.2 ? -top->world.origin[1] : -1);
    const char *obj = mote_importer_format(importer, "v -50 %s -50\nv -50 %s 50\nv 50 %s 50\nv 50 %s -50\nf 1 2 3 4\n",
                                           y.text, y.text, y.text, y.text);
    mote_asset floor = mote_asset_find(importer, obj);
    mote_bytes text = {0};
    if (!floor.source && mote_importer_append(importer, &text, obj, strlen(obj)))
        floor = mote_asset_keep(importer, obj, "floor", obj_art(text));
    /* A low sun leaves the floor dark, so that sparks show on it. */
    mote_json_add(importer, effect->preview, "scene: %v, light: {ambient: '#686c74', sun: {direction: [1, 0, 2]}}",
                  floor.source);
}
