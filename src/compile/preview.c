#include "compile/preview.h"

#include "compile/preview_light.h"
#include "compile/preview_tables.h"
#include "language/fields.h"
#include "language/objects.h"

static void read_camera(compilation *c, const mote_node *object, mote_camera *camera) {
    const setting_source from = {c, NULL, object, mote_camera_fields};
    double forward[3];
    EACH_AXIS(axis) {
        camera->position[axis] = read_constant(&from, "position", axis);
        camera->target[axis] = read_constant(&from, "target", axis);
        camera->up[axis] = (float)read_constant(&from, "up", axis);
        forward[axis] = camera->target[axis] - camera->position[axis];
    }
    camera->fov = (float)read_constant(&from, "fov", 0);
    camera->height = (float)read_constant(&from, "height", 0);
    if (mote_node_member(object, "fov") && mote_node_member(object, "height")) {
        refuse(c, object, "a camera has \"fov\" for perspective or \"height\" for a parallel view, not both");
    }
    if (normalize3(forward) == 0 && !c->problems.errors)
        refuse(c, object, "the camera is at its own target; move one of them");
}

static void read_background(compilation *c, const mote_node *value, float colors[2][3]) {
    static const field color = {"background", COLOR, .min = 0, .max = 1, .flags = FIXED};
    bool is_gradient = value->type == MOTE_NODE_LIST && value->count == 2;
    for (int end = 0; end < 2; end++) {
        mote_read_fixed(c, !is_gradient ? value : end ? value->first->next : value->first, &color, colors[end]);
    }
}

static void read_path(compilation *c, const mote_node *list, mote_preview *preview) {
    static const field place = {"path", VECTOR, .flags = FIXED};
    if (!mote_expect_list(c, list, MAX_KEYS, "path")) return;
    mote_waypoint *path = mote_keep(c, (size_t)list->count, sizeof *path);
    preview->path = path;
    EACH_MEMBER(pair, path ? list : NULL) {
        mote_waypoint *next = &path[preview->path_count];
        if (pair->type != MOTE_NODE_LIST || pair->count != 2 || !mote_literal(pair->first, &next->time) ||
            !is_finite(next->time)) {
            refuse(c, pair, "a point of a path is a time and a position, as [1, [10, 0, 0]]");
            continue;
        }
        if (preview->path_count++ && next->time < next[-1].time) {
            refuse(c, pair, "this point's time is before the last one's; put the points in order");
        }
        float position[3];
        mote_read_fixed(c, pair->first->next, &place, position);
        EACH_AXIS(axis) next->position[axis] = position[axis];
    }
}

static const mote_mesh *read_scene(compilation *c, const mote_node *name) {
    mote_error error;
    const mote_mesh *mesh = name ? mote_assets_mesh(&c->assets, name->string, &error) : NULL;
    if (name && !mesh) refuse_asset(c, name, &error);
    return mesh;
}

void mote_compile_preview(compilation *c, const mote_node *object) {
    mote_preview *preview = &c->effect->preview;
    if (!mote_check_object(c, object, "\"preview\"", mote_preview_fields, NULL)) return;
    const mote_node *camera = mote_node_member(object, "camera"), *background = mote_node_member(object, "background");
    preview->has_camera = mote_check_object(c, camera, "\"camera\"", mote_camera_fields, NULL);
    if (preview->has_camera) read_camera(c, camera, &preview->camera);
    if (background) read_background(c, background, preview->background);
    preview->has_time = mote_node_member(object, "time") != NULL;
    preview->has_duration = mote_node_member(object, "duration") != NULL;
    const setting_source from = {c, NULL, object, mote_preview_fields};
    preview->time = read_constant(&from, "time", 0);
    preview->duration = read_constant(&from, "duration", 0);
    read_path(c, mote_node_member(object, "path"), preview);
    if (!HAS_PREVIEWS) return; /* a game need not fetch a scene that it never shows */
    preview->scene = read_scene(c, mote_text(c, object, "scene"));
    preview->lighting = mote_read_lighting(c, object);
    preview->finish = mote_read_finish(c, object);
}
