#include "scenery.h"

#include "canvas.h"
#include "orbit.h"

#include <math.h>

/* Cells from the middle of the grid to its edge. */
enum { REACH = 24 };

static uint8_t white_pixel[4] = {255, 255, 255, 255};
static const mote_texture white = {.id = 1, .image = {1, 1, white_pixel}, .columns = 1, .rows = 1};

void draw_background(const window *into, const backdrop *background) {
    float width = (float)into->target.width, height = (float)into->target.height;
    mote_strip_point sheet[2] = {{.width = 4 * width, .link = MOTE_STRIP_DRAWN}, {{0, -height}, .width = 4 * width}};
    for (int end = 0; end < 2; end++) premultiply(background->colors[end], 1, sheet[end].color);
    mote_view view = pixel_view(into);
    draw_records(into, &view, &white, (mote_batch){MOTE_BATCH_STRIPS, .count = 2, .stride = sizeof *sheet}, sheet);
}

/* 1, 2 or 5 times a power of ten. */
static double round_spacing(double least) {
    double power = pow(10, floor(log10(least)));
    if (least > 5 * power) return 10 * power;
    return least > 2 * power ? 5 * power : 2 * power;
}

/* The piece of a line from the crossing (x, z), counted in cells, to the next along `axis`. */
static mote_quad grid_piece(double x, double z, int axis, double spacing, const float ink[3], float alpha) {
    static const float axis_inks[3][3] = {[0] = {1, 0.35f, 0.35f}, [2] = {0.35f, 0.55f, 1}};
    mote_quad piece = {.position = {(float)(x * spacing), 0, (float)(z * spacing)}};
    piece.up[axis] = (float)-spacing;
    double line = axis == 0 ? z : x;
    if (line == 0) {
        premultiply(axis_inks[axis], 0.45f * alpha, piece.color);
    } else {
        premultiply(ink, (fmod(line, 5) == 0 ? 0.2f : 0.09f) * alpha, piece.color);
    }
    return piece;
}

double draw_grid(const window *into, const mote_view *view, const mote_camera *camera, const backdrop *background) {
    const float *behind = background->colors[1];
    float shade = 0.2f * behind[0] + 0.7f * behind[1] + 0.1f * behind[2] > 0.5f ? 0 : 1;
    const float ink[3] = {shade, shade, shade};
    double radius = 1.5 * fmax(orbit_height(camera), fabs(camera->target[1])), spacing = round_spacing(radius / REACH);
    double middle_x = camera->target[0] / spacing, middle_z = camera->target[2] / spacing;

    /* Seen edge on, all the lines would pile up into one bright bar. */
    double slope = view->parallel ? view->forward[1] : camera->position[1] / orbit_distance(camera);
    double strength = fmin(8 * fabs(slope), 1);

    for (int row = -REACH; row <= REACH; row++) {
        mote_quad pieces[2 * (2 * REACH + 1)];
        int count = 0;
        for (int column = -REACH; column <= REACH; column++) {
            double x = round(middle_x) + column, z = round(middle_z) + row;
            double out = hypot(x + 0.5 - middle_x, z + 0.5 - middle_z) * spacing / radius;
            if (out >= 1) continue;
            float alpha = (float)(strength * (1 - out * out) * (1 - out * out));
            pieces[count++] = grid_piece(x, z, 0, spacing, ink, alpha);
            pieces[count++] = grid_piece(x, z, 2, spacing, ink, alpha);
        }
        draw_records(into, view, &white, (mote_batch){MOTE_BATCH_LINES, .count = count, .stride = sizeof *pieces},
                     pieces);
    }
    return spacing;
}
