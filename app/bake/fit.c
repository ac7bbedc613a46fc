#include "bake/fit.h"

#include "messages.h"
#include "progress.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_TRIES = 12, RIM_PIXELS = 2 };

#define AIMED_FILL 0.96 /* of the room inside the rim */
#define ENOUGH_FILL 0.9
#define HARDEST_ZOOM 0.125
#define RETREAT 1.6

/* What all the frames cover. */
typedef struct {
    int low[2], high[2]; /* the edges of the drawn pixels, from the top left; `low` is above `high` if there are none */
    mote_box bounds;
    mote_view view;
} coverage;

static void cover_pixels(coverage *covered, const mote_image *picture, const mote_image *empty) {
    size_t row_size = (size_t)picture->width * 4;
    for (int y = 0; y < picture->height; y++) {
        const uint8_t *row = picture->pixels + y * row_size, *bare = empty->pixels + y * row_size;
        if (!memcmp(row, bare, row_size)) continue;
        size_t first = 0, last = row_size - 1;
        while (row[first] == bare[first]) first++;
        while (row[last] == bare[last]) last--;
        int low[2] = {(int)(first / 4), y}, high[2] = {(int)(last / 4) + 1, y + 1};
        for (int axis = 0; axis < 2; axis++) {
            if (low[axis] < covered->low[axis]) covered->low[axis] = low[axis];
            if (high[axis] > covered->high[axis]) covered->high[axis] = high[axis];
        }
    }
}

static void cover_bounds(coverage *covered, const performance *playing) {
    mote_instance instance;
    for (int i = 0; (instance = mote_player_instance(playing->player, i)); i++) {
        mote_box box;
        if (!mote_instance_bounds(playing->world, instance, &box)) continue;
        for (int axis = 0; axis < 3; axis++) {
            covered->bounds.min[axis] = fmin(covered->bounds.min[axis], box.min[axis]);
            covered->bounds.max[axis] = fmax(covered->bounds.max[axis], box.max[axis]);
        }
    }
}

static bool measure(const clip *wanted, const loop_plan *loop, renderer *drawing, coverage *covered) {
    *covered = (coverage){.low = {wanted->width, wanted->height},
                          .bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    film frames;
    mote_image picture = {0}, empty = {0};
    bool done = film_open(&frames, wanted, loop, drawing) && allocate_picture(&empty, wanted->width, wanted->height) &&
                allocate_picture(&picture, wanted->width, wanted->height) && film_draw_empty(&frames, &empty);
    const mote_frame *drawn = done ? performance_draw(&frames.reels[0].playing) : NULL;
    if (drawn) covered->view = drawn->view;
    progress meter = progress_begin("framing", wanted->count);
    for (int frame = 0; done && frame < wanted->count; frame++) {
        done = film_advance(&frames, frame) && film_draw(&frames, &picture);
        if (done) cover_pixels(covered, &picture, &empty);
        for (int i = 0; done && i < frames.reel_count; i++) cover_bounds(covered, &frames.reels[i].playing);
        progress_update(&meter, frame + 1);
    }
    progress_end(&meter);
    free(picture.pixels);
    free(empty.pixels);
    film_close(&frames);
    return done;
}

static bool is_empty(const coverage *covered) {
    return covered->low[0] > covered->high[0];
}

static bool enters_rim(const clip *wanted, const coverage *covered, int rim) {
    return covered->low[0] < rim || covered->low[1] < rim || covered->high[0] > wanted->width - rim ||
           covered->high[1] > wanted->height - rim;
}

bool warn_if_cut_off(const clip *wanted, const loop_plan *loop, renderer *drawing) {
    coverage covered;
    if (!measure(wanted, loop, drawing, &covered)) return false;
    if (!is_empty(&covered) && enters_rim(wanted, &covered, 1)) {
        warn("with the preview's camera, particles are cut off at a cell's edge; add --fit to hold them all");
    }
    return true;
}

static double distance_between(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

/* Half the picture's height, in units at the target. */
static double half_height(const mote_camera *camera, const mote_view *view) {
    return view->parallel ? camera->height / 2 : distance_between(camera->position, camera->target) * view->half_height;
}

/* A perspective camera moves rather than zooms, so that points, which shrink with distance, keep their proportions. */
static void place(mote_camera *camera, const mote_view *view, const double target[3], double half) {
    double distance = view->parallel ? distance_between(camera->position, camera->target) : half / view->half_height;
    if (view->parallel) camera->height = (float)(2 * half);
    for (int axis = 0; axis < 3; axis++) {
        camera->target[axis] = target[axis];
        camera->position[axis] = target[axis] - view->forward[axis] * distance;
    }
}

/* Starting from outside the bounds, no particle is missed for being wholly out of the picture. */
static void stand_clear(mote_camera *camera, const coverage *covered) {
    const mote_box *box = &covered->bounds;
    double radius = distance_between(box->min, box->max) / 2, center[3];
    if (!(radius > 0 && isfinite(radius))) return;
    const mote_view *view = &covered->view;
    for (int axis = 0; axis < 3; axis++) {
        center[axis] = (box->min[axis] + box->max[axis]) / 2;
        camera->position[axis] = camera->target[axis] - view->forward[axis] * (2 * radius + 1);
    }
    double half = radius / fmin(1, view->aspect) + (view->parallel ? 0 : radius * view->half_height);
    place(camera, view, center, half);
}

/* Centres what was drawn, and multiplies the view's size by `scale`. */
static void adjust(mote_camera *camera, const clip *wanted, const coverage *covered, double scale) {
    const mote_view *view = &covered->view;
    double half = half_height(camera, view), unit = 2 * half / wanted->height, target[3];
    double right = (covered->low[0] + covered->high[0] - wanted->width) * unit / 2;
    double down = (covered->low[1] + covered->high[1] - wanted->height) * unit / 2;
    for (int axis = 0; axis < 3; axis++) {
        target[axis] = camera->target[axis] + view->right[axis] * right - view->up[axis] * down;
    }
    place(camera, view, target, half * scale);
}

static void go_halfway(mote_camera *camera, const mote_camera *toward) {
    camera->height = (camera->height + toward->height) / 2;
    for (int axis = 0; axis < 3; axis++) {
        camera->position[axis] = (camera->position[axis] + toward->position[axis]) / 2;
        camera->target[axis] = (camera->target[axis] + toward->target[axis]) / 2;
    }
}

bool fit_camera(const clip *wanted, const loop_plan *loop, renderer *drawing) {
    mote_camera *camera = &wanted->stage->preview.camera, original = *camera, best = original;
    int rim = wanted->width < 8 * RIM_PIXELS || wanted->height < 8 * RIM_PIXELS ? 1 : RIM_PIXELS;
    coverage covered;
    if (!measure(wanted, loop, drawing, &covered)) return false;
    stand_clear(camera, &covered);

    bool found = false, seen = false;
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        if (!measure(wanted, loop, drawing, &covered)) return false;
        if (is_empty(&covered)) {
            if (tries > 0) break;
            *camera = original; /* unseen strays have pushed the camera too far to see anything */
            continue;
        }
        seen = true;
        double fill = fmax((covered.high[0] - covered.low[0]) / fmax(1, wanted->width - 2 * rim),
                           (covered.high[1] - covered.low[1]) / fmax(1, wanted->height - 2 * rim));
        if (!enters_rim(wanted, &covered, rim)) {
            found = true;
            best = *camera;
            if (fill >= ENOUGH_FILL) break;
            adjust(camera, wanted, &covered, fmax(fill / AIMED_FILL, HARDEST_ZOOM));
        } else if (found) {
            go_halfway(camera, &best);
        } else {
            adjust(camera, wanted, &covered, RETREAT);
        }
    }
    *camera = best;
    if (seen && !found)
        warn(
            "no camera holds every frame whole: the effect follows the camera, or has points that need a larger --size");
    return true;
}
