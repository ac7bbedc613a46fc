/* An effect's `preview`. */
#include "compile/compile.h"

static void read_vector(builder *b, const mote_node *value, const field *of, double out[3]) {
    mote_stage_start(b, STAGE_SETTING, STEPPED);
    term read = mote_value(b, value, of, 0);
    EACH_AXIS(axis) out[axis] = graph_value(&b->graph, read.c[axis]);
}

static void read_camera(builder *b, const mote_node *object, mote_camera *camera) {
    double forward[3];
    EACH_AXIS(axis) {
        camera->position[axis] = mote_read_constant(b, object, mote_camera_fields, "position", axis);
        camera->target[axis] = mote_read_constant(b, object, mote_camera_fields, "target", axis);
        camera->up[axis] = (float)mote_read_constant(b, object, mote_camera_fields, "up", axis);
        forward[axis] = camera->target[axis] - camera->position[axis];
    }
    camera->fov = (float)mote_read_constant(b, object, mote_camera_fields, "fov", 0);
    camera->height = (float)mote_read_constant(b, object, mote_camera_fields, "height", 0);
    if (mote_node_member(object, "fov") && mote_node_member(object, "height")) {
        refuse(b, object, "a camera has \"fov\" for perspective or \"height\" for a parallel view, not both");
    }
    if (normalize3(forward) == 0 && !b->problems.errors)
        refuse(b, object, "the camera is at its own target; move one of them");
}

static void read_background(builder *b, const mote_node *value, float colors[2][3]) {
    static const field color = {"background", COLOR, .min = 0, .max = 1, .flags = FIXED};
    bool is_gradient = value->type == MOTE_NODE_LIST && value->count == 2;
    for (int end = 0; end < 2; end++) {
        double read[3];
        read_vector(b, !is_gradient ? value : end ? value->first->next : value->first, &color, read);
        EACH_AXIS(channel) colors[end][channel] = (float)read[channel];
    }
}

static void read_path(builder *b, const mote_node *list, mote_preview *preview) {
    static const field place = {"path", VECTOR, .flags = FIXED};
    if (!mote_expect_list(b, list, MAX_KEYS, "path")) return;
    mote_waypoint *path = mote_graph_take(&b->graph, (size_t)list->count, sizeof *path);
    preview->path = path;
    EACH_MEMBER(pair, path ? list : NULL) {
        mote_waypoint *next = &path[preview->path_count];
        if (pair->type != MOTE_NODE_LIST || pair->count != 2 || !mote_literal(pair->first, &next->time) ||
            !is_finite(next->time)) {
            refuse(b, pair, "a point of a path is a time and a position, as [1, [10, 0, 0]]");
            continue;
        }
        if (preview->path_count++ && next->time < next[-1].time) {
            refuse(b, pair, "this point's time is before the last one's; put the points in order");
        }
        read_vector(b, pair->first->next, &place, next->position);
    }
}

void mote_compile_preview(builder *b, const mote_node *object) {
    mote_preview *preview = &b->effect->preview;
    if (!mote_check_object(b, object, "\"preview\"", mote_preview_fields, NULL)) return;
    const mote_node *camera = mote_node_member(object, "camera"), *background = mote_node_member(object, "background");
    preview->has_camera = mote_check_object(b, camera, "\"camera\"", mote_camera_fields, NULL);
    if (preview->has_camera) read_camera(b, camera, &preview->camera);
    if (background) read_background(b, background, preview->background);
    preview->has_time = mote_node_member(object, "time") != NULL;
    preview->has_duration = mote_node_member(object, "duration") != NULL;
    preview->time = mote_read_constant(b, object, mote_preview_fields, "time", 0);
    preview->duration = mote_read_constant(b, object, mote_preview_fields, "duration", 0);
    read_path(b, mote_node_member(object, "path"), preview);
}
