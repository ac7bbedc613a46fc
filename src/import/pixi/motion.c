/* Where pixi's particles start, and how they move and turn. Its y and its angles are reversed here. */
#include "import/pixi/pixi.h"
#include "import/plane.h"
#include "import/ranges.h"

enum { MOST_POINTS = 2048 };

/* Absent at the origin. */
static mote_json *center_of(mote_importer *importer, const mote_pixi_emitter *source, double x, double y) {
    double origin[2];
    read_pair(importer, mote_member(source->root, "pos"), "x", "y", origin);
    x += origin[0], y += origin[1];
    return x != 0 || y != 0 ? mote_json_of(importer, "[%g, %g, 0]", x, -y) : NULL;
}

static mote_json *reversed(mote_importer *importer, const double range[2]) {
    return range[0] != 0 || range[1] != 0 ? mote_json_interval(importer, -range[0], -range[1]) : NULL;
}

/* Several chains are one route, and `along` jumps over the lines that join them. False if they have no length. */
static bool add_chains(mote_emitter_draft *emitter, const mote_pixi_emitter *source) {
    mote_importer *importer = emitter->importer;
    const mote_node *first = first_member(source->chains);
    bool has_several = first && first->type == MOTE_NODE_LIST;
    mote_json *points = mote_json_of(importer, "[]"), *keys = mote_json_of(importer, "[]");
    mote_hermite along = {0}; /* the length of the route so far, by that of the chains */
    double last[2] = {0}, point[2], drawn = 0, whole = 0;
    int count = 0;
    for (const mote_node *chain = has_several ? first : source->chains; chain;
         chain = has_several ? chain->next : NULL) {
        EACH_MEMBER(node, chain) {
            if (count == MOST_POINTS)
                return mote_importer_refuse(importer, place_of_node(importer, node),
                                            "a polygonalChain may have at most 2,048 points");
            read_pair(importer, node, "x", "y", point);
            double length = count++ ? hypot(point[0] - last[0], point[1] - last[1]) : 0;
            whole += length;
            drawn += node == chain->first ? 0 : length;
            if (node == chain->first || !node->next) mote_hermite_line_to(importer, &along, drawn, whole);
            mote_json_add(importer, points, "[%g, %g, 0]", point[0], -point[1]);
            memcpy(last, point, sizeof last);
        }
    }
    if (drawn < 1e-3) return false;
    for (size_t i = 0; i < along.count; i++)
        mote_json_add(importer, keys, "[%g, %g]", along.items[i].time / drawn, along.items[i].value / whole);
    mote_json_add(importer, emitter->init,
                  "{type: 'position', zone: {type: 'route', points: %v, center: %v}, along: %v}", points,
                  center_of(importer, source, 0, 0),
                  drawn < whole ? mote_json_of(importer, "{over: 'random(2)', keys: %v}", keys) : NULL);
    return true;
}

/* Returns the heading that the place gives a particle, if it gives one. */
static mote_json *add_position(mote_emitter_draft *emitter, const mote_pixi_emitter *source, const char *number) {
    mote_importer *importer = emitter->importer;
    const double *corner = source->corner, *size = source->size;
    bool is_torus = source->spawn == PIXI_TORUS;
    mote_json *center =
        is_torus ? center_of(importer, source, corner[0], corner[1]) : center_of(importer, source, 0, 0);
    mote_json *bearing = NULL, *reach = NULL;
    if (source->spawn == PIXI_CHAINS && add_chains(emitter, source)) return NULL;
    if (source->spawn == PIXI_RECTANGLE) {
        mote_json_add(importer, emitter->init, "{type: 'position', zone: {type: 'box', size: [%g, %g, 0], center: %v}}",
                      fabs(size[0]), fabs(size[1]),
                      center_of(importer, source, corner[0] + size[0] / 2, corner[1] + size[1] / 2));
        return NULL;
    }
    if (is_torus && !source->faces_outward) {
        /* The radius is drawn evenly, which crowds the middle as a filled circle would not. */
        mote_json_add(
            importer, emitter->init,
            "{type: 'position', zone: {type: 'circle', radius: %v, shell: true, axis: [0, 0, 1], center: %v}}",
            mote_json_interval(importer, fabs(size[0]), fabs(size[1])), center);
        return NULL;
    }
    if (is_torus || source->spawn == PIXI_BURST) {
        mote_json *turn = mote_product(importer, mote_json_of(importer, "%g", -source->burst_spacing),
                                       mote_formula_of(importer, "%s", number));
        turn = is_torus || source->burst_spacing == 0
                   ? mote_json_interval(importer, 0, 360)
                   : mote_sum(importer, turn, mote_json_of(importer, "%g", -source->burst_start));
        mote_json_add(importer, emitter->variables, "bearing: %v", turn);
        bearing = mote_formula_of(importer, "bearing");
        reach = is_torus ? mote_as_operand(emitter, "reach", mote_json_interval(importer, size[0], size[1]))
                : source->burst_distance != 0 ? mote_json_of(importer, "%g", source->burst_distance)
                                              : NULL;
    }
    if (reach) center = mote_sum(importer, mote_polar(importer, bearing, reach), center);
    if (center) mote_json_add(importer, emitter->init, "{type: 'position', zone: {type: 'point', center: %v}}", center);
    return bearing;
}

static bool add_path(mote_emitter_draft *emitter, const mote_pixi_emitter *source, const mote_json *heading) {
    mote_importer *importer = emitter->importer;
    mote_json *sideways = mote_pixi_path(importer, source->path), *one = mote_json_of(importer, "1");
    if (!sideways) return false;
    mote_json *speed = mote_track_operand(emitter, "pace", pixi_track(source->speed), OVER_LIFE);
    mote_json_add(importer, emitter->variables, "gone: 0, strayed: 0");
    mote_add_code(importer, emitter->update,
                  mote_formula_of(
                      importer,
                      "let x = gone + %v * dt; let y = %v; let ahead = %v; "
                      "position += ahead * (x - gone) + [ahead.y, -ahead.x, 0] * (y - strayed); gone = x; strayed = y;",
                      speed, sideways, mote_polar(importer, heading, one)));
    return true;
}

static void add_speed(mote_emitter_draft *emitter, const mote_pixi_emitter *source, const mote_json *heading) {
    mote_importer *importer = emitter->importer;
    mote_pixi_value speed = source->speed;
    mote_track track = pixi_track(speed);
    const mote_curve_key *keys = speed.curve.items;
    if (mote_track_is(track, 0) || (source->path && add_path(emitter, source, heading))) return;
    if (mote_track_is_steady(track)) {
        mote_json *steady = mote_track_operand(emitter, "pace", track, OVER_LIFE);
        mote_add_glide(emitter, heading, steady, steady);
    } else if (speed.curve.count == 2 && keys[0].time == 0 && keys[1].time == 1) {
        mote_json *factor =
            mote_as_operand(emitter, "pace", mote_json_interval(importer, speed.factors[0], speed.factors[1]));
        mote_add_glide(emitter, heading, mote_product(importer, mote_json_of(importer, "%g", keys[0].value), factor),
                       mote_product(importer, mote_json_of(importer, "%g", keys[1].value), factor));
    } else {
        mote_add_track_travel(emitter, "pace", heading, track, OVER_LIFE);
    }
}

void mote_pixi_add_motion(mote_emitter_draft *emitter, const mote_pixi_emitter *source, const char *number) {
    mote_importer *importer = emitter->importer;
    mote_json *bearing = add_position(emitter, source, number);
    mote_json *heading = mote_as_operand(emitter, bearing ? "swerve" : "heading", reversed(importer, source->rotation));
    heading = mote_sum(importer, bearing, heading);
    add_speed(emitter, source, heading);
    if (source->acceleration[0] != 0 || source->acceleration[1] != 0)
        mote_add_update(emitter, "accelerate",
                        mote_json_of(importer, "[%g, %g, 0]", source->acceleration[0], -source->acceleration[1]));
    if (source->most_speed > 0)
        mote_add_update(emitter, "limit_speed", mote_json_of(importer, "%g", source->most_speed));
    if (source->faces_velocity) {
        mote_add_update(emitter, "turn", mote_formula_of(importer, "degrees(atan2(velocity.y, velocity.x))"));
        return;
    }
    double fixed = source->fixed_rotation, gain = source->spin_acceleration;
    mote_add_init(emitter, "angle",
                  source->has_fixed_rotation ? reversed(importer, (double[]){fixed, fixed}) : heading);
    mote_add_init(emitter, "spin", reversed(importer, source->spin));
    mote_add_init(emitter, "spin_acceleration", reversed(importer, (double[]){gain, gain}));
}
