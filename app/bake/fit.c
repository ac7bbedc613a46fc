#include "bake/fit.h"

#include "bake/faint.h"
#include "messages.h"
#include "progress.h"

#include <math.h>

enum { MAX_TRIES = 12, RIM_PIXELS = 2 };

#define AIMED_FILL 0.96 /* of the room inside the rim */
#define ENOUGH_FILL 0.9
#define HARDEST_ZOOM 0.125
#define RETREAT 1.6

/* What all the frames cover. */
typedef struct {
    pixel_box pixels; /* those that can be seen; if none can, those that were drawn on */
    bool is_faint;    /* none can */
    mote_box bounds;
    mote_view view;
} coverage;

static bool is_empty(const pixel_box *box) {
    return box->low[0] > box->high[0];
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

/* It looks at the effect's colour alone, so that every pass of a bake gets the same camera. */
static bool measure(const clip *final, const loop_plan *loop, renderer *drawing, coverage *covered) {
    clip trial = *final, *wanted = &trial;
    trial.hides_scene = true;
    trial.style.pass = MOTE_PASS_COLOR;
    trial.style.in_floats = false;
    trial.style.supersampling = 1;
    *covered = (coverage){.pixels.low = {wanted->style.width, wanted->style.height},
                          .bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    pixel_box touched = covered->pixels;
    film frames;
    bitmap picture = {0};
    bool done = film_open(&frames, wanted, loop, drawing);
    const mote_image *empty = done ? film_empty_picture(&frames) : NULL;
    const mote_frame *drawn = empty ? performance_draw(&frames.reels[0].playing) : NULL;
    if (drawn) covered->view = drawn->view;
    done = drawn != NULL;
    progress meter = progress_begin("framing", wanted->count);
    for (int frame = 0; done && frame < wanted->count; frame++) {
        done = film_advance(&frames, frame) && film_draw(&frames, &picture);
        if (!done) break;
        cover_pixels(&covered->pixels, wanted, &picture.bytes, empty, false);
        if (is_empty(&covered->pixels)) cover_pixels(&touched, wanted, &picture.bytes, empty, true);
        for (int i = 0; i < frames.reel_count; i++) cover_bounds(covered, &frames.reels[i].playing);
        progress_update(&meter, frame + 1);
    }
    progress_end(&meter);
    covered->is_faint = is_empty(&covered->pixels);
    if (covered->is_faint) covered->pixels = touched;
    free_bitmap(&picture);
    film_close(&frames);
    return done;
}

static bool enters_rim(const clip *wanted, const coverage *covered, int rim) {
    return covered->pixels.low[0] < rim || covered->pixels.low[1] < rim ||
           covered->pixels.high[0] > wanted->style.width - rim || covered->pixels.high[1] > wanted->style.height - rim;
}

bool warn_if_cut_off(const clip *wanted, const loop_plan *loop, renderer *drawing) {
    coverage covered;
    if (!measure(wanted, loop, drawing, &covered)) return false;
    if (!is_empty(&covered.pixels) && enters_rim(wanted, &covered, 1)) {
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
static void aim_at(mote_camera *camera, const mote_view *view, const double target[3], double half) {
    double distance = view->parallel ? distance_between(camera->position, camera->target) : half / view->half_height;
    if (view->parallel) camera->height = (float)(2 * half);
    for (int axis = 0; axis < 3; axis++) {
        camera->target[axis] = target[axis];
        camera->position[axis] = target[axis] - view->forward[axis] * distance;
    }
}

/* Moves back until the bounds are in view, since particles outside the picture would not be measured. */
static void show_bounds(mote_camera *camera, const coverage *covered) {
    const mote_box *box = &covered->bounds;
    double radius = distance_between(box->min, box->max) / 2, center[3];
    if (!(radius > 0 && isfinite(radius))) return;
    const mote_view *view = &covered->view;
    for (int axis = 0; axis < 3; axis++) {
        center[axis] = (box->min[axis] + box->max[axis]) / 2;
        camera->position[axis] = camera->target[axis] - view->forward[axis] * (2 * radius + 1);
    }
    double half = radius / fmin(1, view->aspect) + (view->parallel ? 0 : radius * view->half_height);
    aim_at(camera, view, center, half);
}

/* Centres what was drawn, and multiplies the view's size by `scale`. */
static void center_and_zoom(mote_camera *camera, const clip *wanted, const coverage *covered, double scale) {
    const mote_view *view = &covered->view;
    double half = half_height(camera, view), unit = 2 * half / wanted->style.height, target[3];
    double right = (covered->pixels.low[0] + covered->pixels.high[0] - wanted->style.width) * unit / 2;
    double down = (covered->pixels.low[1] + covered->pixels.high[1] - wanted->style.height) * unit / 2;
    for (int axis = 0; axis < 3; axis++) {
        target[axis] = camera->target[axis] + view->right[axis] * right - view->up[axis] * down;
    }
    aim_at(camera, view, target, half * scale);
}

static void go_halfway(mote_camera *camera, const mote_camera *toward) {
    camera->height = (camera->height + toward->height) / 2;
    for (int axis = 0; axis < 3; axis++) {
        camera->position[axis] = (camera->position[axis] + toward->position[axis]) / 2;
        camera->target[axis] = (camera->target[axis] + toward->target[axis]) / 2;
    }
}

bool fit_camera(clip *wanted, const loop_plan *loop, renderer *drawing) {
    mote_camera *camera = &wanted->stage->preview.camera, original = *camera, best = original;
    int rim = wanted->style.width < 8 * RIM_PIXELS || wanted->style.height < 8 * RIM_PIXELS ? 1 : RIM_PIXELS;
    coverage covered;
    if (!measure(wanted, loop, drawing, &covered)) return false;
    show_bounds(camera, &covered);

    bool found = false, seen = false, fades = false;
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        if (!measure(wanted, loop, drawing, &covered)) return false;
        if (is_empty(&covered.pixels)) {
            if (tries > 0) break;
            *camera = original; /* unseen strays have pushed the camera too far to see anything */
            continue;
        }
        seen = true;
        double fill = fmax((covered.pixels.high[0] - covered.pixels.low[0]) / fmax(1, wanted->style.width - 2 * rim),
                           (covered.pixels.high[1] - covered.pixels.low[1]) / fmax(1, wanted->style.height - 2 * rim));
        if (!enters_rim(wanted, &covered, rim)) {
            found = true;
            best = *camera;
            fades = !covered.is_faint;
            if (fill >= ENOUGH_FILL) break;
            center_and_zoom(camera, wanted, &covered, fmax(fill / AIMED_FILL, HARDEST_ZOOM));
        } else if (found) {
            go_halfway(camera, &best);
        } else {
            center_and_zoom(camera, wanted, &covered, RETREAT);
        }
    }
    *camera = best;
    if (fades && can_fade_toward_rim(wanted)) wanted->rim = rim;
    if (seen && !found)
        warn(
            "no camera holds every frame whole: the effect follows the camera, or has points that need a larger --size");
    return true;
}
