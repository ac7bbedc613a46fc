/* The size, turn, colour and cell of particles, and their draw. */
#include "import/quarks/quarks.h"

enum { FRAMES_A_SECOND = 60 };

/* Of the behaviours over life and by speed, the later one undoes the other. Sets `over` to what it goes over. */
static const mote_node *later_of(const quarks_system *system, const char *by_life, const char *by_speed,
                                 mote_over *over) {
    const mote_node *life = mote_quarks_behavior(system, by_life), *speed = mote_quarks_behavior(system, by_speed);
    bool speed_wins = speed && (!life || speed->start > life->start);
    *over = speed_wins ? mote_quarks_over_speed(system, speed) : OVER_LIFE;
    return speed_wins ? speed : life;
}

static void add_sizes(quarks_system *system, const quarks_mesh *mesh) {
    engine_system *base = &system->base;
    int sides = system->mode == QUARKS_MESH ? 3 : 2;
    double scale[3], mean = mote_affine_scale(&base->frame);
    EACH_AXIS(i) scale[i] = mote_tidy(mote_affine_stretch(&base->frame, i), mean) * mesh->size[i];
    /* A trail's width over its length replaces its size. */
    if (system->mode == QUARKS_TRAIL && mote_quarks_behavior(system, "WidthOverLength")) return;
    mote_add_size(base, mote_quarks_tracks(base->importer, system->own, "startSize"), scale, sides);
    mote_over over;
    const mote_node *behavior = later_of(system, "SizeOverLife", "SizeBySpeed", &over);
    mote_add_scale(base, mote_quarks_tracks(base->importer, behavior, "size"), over, sides);
}

static mote_track degrees_of(mote_importer *importer, const mote_node *object, const char *key) {
    return track_scaled(mote_quarks_track(importer, object, key, 0), 180 / PI);
}

static bool is_spatial(const mote_node *generator) {
    return has_type(generator, "Euler") || has_type(generator, "AxisAngle") || has_type(generator, "RandomQuat");
}

/* A plain number turns a mesh about z. */
static void read_turns(mote_importer *importer, const mote_node *object, const char *key, mote_track out[3]) {
    static const char *const angles[] = {"angleX", "angleY", "angleZ"};
    const mote_node *generator = mote_member(object, key);
    EACH_AXIS(i) {
        double share = member_number(importer, mote_member(generator, "axis"), (char[]){"xyz"[i], 0}, 0);
        out[i] = has_type(generator, "Euler")        ? degrees_of(importer, generator, angles[i])
                 : has_type(generator, "AxisAngle")  ? track_scaled(degrees_of(importer, generator, "angle"), share)
                 : has_type(generator, "RandomQuat") ? track_between(0, 360)
                                                     : degrees_of(importer, i == 2 ? object : NULL, key);
    }
}

static const char *order_of(const mote_node *generator) {
    const char *order = member_text(generator, "eulerOrder");
    return strlen(order) == 3 && strchr(order, 'X') && strchr(order, 'Y') && strchr(order, 'Z') ? order : "XYZ";
}

/* Some shapes replace a mesh's starting turn: a point with none, and the others with one that looks back at them. */
static void add_mesh_turn(quarks_system *system) {
    mote_importer *importer = system->base.importer;
    const mote_node *shape = mote_member(system->own, "shape");
    bool is_aimed = has_type(shape, "sphere") || has_type(shape, "hemisphere") || has_type(shape, "donut") ||
                    has_type(shape, "rectangle");
    mote_turning turning = {AFFINE_IDENTITY, system->base.frame, order_of(mote_member(system->own, "startRotation"))};
    read_turns(importer, is_aimed || has_type(shape, "point") ? NULL : system->own, "startRotation", turning.start);
    read_turns(importer, mote_quarks_behavior(system, "Rotation3DOverLife"), "angularVelocity", turning.rate);
    mote_add_turning(&system->base, &turning);
    if (is_aimed) mote_add_aim(&system->base, -1);
}

static void add_turn(quarks_system *system) {
    engine_system *base = &system->base;
    if (system->mode == QUARKS_MESH) add_mesh_turn(system);
    if (system->mode == QUARKS_MESH || system->mode == QUARKS_TRAIL || system->mode == QUARKS_STRETCHED) return;
    mote_track start = degrees_of(
        base->importer, is_spatial(mote_member(system->own, "startRotation")) ? NULL : system->own, "startRotation");
    mote_track rate = degrees_of(base->importer, mote_quarks_behavior(system, "RotationOverLife"), "angularVelocity");
    if (system->mode == QUARKS_HORIZONTAL) {
        mote_add_turning(
            base, &(mote_turning){AFFINE_IDENTITY, mote_affine_turning(0, -90), "XYZ", {[2] = start}, {[2] = rate}});
        return;
    }
    const mote_node *by_speed = mote_quarks_behavior(system, "RotationBySpeed");
    if (!mote_track_is(start, 0)) mote_add_init(&base->emitter, "angle", start_value(base, start));
    mote_add_spin(base, rate, OVER_LIFE, "turn_rate");
    mote_add_spin(base, degrees_of(base->importer, by_speed, "angularVelocity"),
                  mote_quarks_over_speed(system, by_speed), "roll_rate");
}

static void add_sheet(quarks_system *system, mote_json *draw) {
    engine_system *base = &system->base;
    mote_importer *importer = base->importer;
    int columns = (int)clamp(member_number(importer, system->own, "uTileCount", 1), 1, 128);
    int rows = (int)clamp(member_number(importer, system->own, "vTileCount", 1), 1, 128);
    if (columns * rows == 1) return;
    mote_json_add(importer, draw, "sheet: {columns: %d, rows: %d, blend: %b}", columns, rows,
                  member_number(importer, system->own, "blendTiles", 0) != 0);
    const mote_node *behavior = mote_quarks_behavior(system, "FrameOverLife");
    mote_track start = mote_quarks_track(importer, system->own, "startTileIndex", 0);
    if (has_type(mote_member(behavior, "frame"), "PiecewiseBezier")) {
        mote_add_update(&base->emitter, "animate",
                        mote_track_unless(importer, mote_quarks_track(importer, behavior, "frame", 0), OVER_LIFE, 0));
    } else if (!mote_track_is(start, 0)) {
        mote_add_init(&base->emitter, "frame", start_value(base, start));
    }
}

/* The card trails behind its particle, with the left of its texture in front. Its length is in sizes. */
static mote_json *stretched_draw(quarks_system *system, mote_surface *surface) {
    mote_importer *importer = system->base.importer;
    const mote_node *settings = mote_member(system->own, "rendererEmitterSettings");
    double by_speed =
        member_number(importer, system->own, "speedFactor", member_number(importer, settings, "speedFactor", 0));
    double length = member_number(importer, settings, "lengthFactor", 0);
    bool is_reversed = length < 0 && by_speed == 0;
    mote_json *height = by_speed == 0 ? mote_json_of(importer, "%g", fabs(length))
                        : length == 0 ? mote_formula_of(importer, "speed * %g", fabs(by_speed))
                                      : mote_formula_of(importer, "abs(speed * %g + %g)", by_speed, length);
    surface->is_sideways = true;
    surface->flip[0] = is_reversed;
    return mote_json_of(importer, "{facing: 'velocity', size: [1, %v], pivot: [0.5, %d]}", height, !is_reversed);
}

/* Its length is in frames, and its texture has the tail at the left. */
static mote_json *trail_draw(quarks_system *system, mote_surface *surface) {
    mote_importer *importer = system->base.importer;
    const mote_node *settings = mote_member(system->own, "rendererEmitterSettings");
    double length =
        clamp(mote_track_at(mote_quarks_track(importer, settings, "startLength", 30), 0.5) / FRAMES_A_SECOND, 0, 1e6);
    const mote_node *taper = mote_quarks_behavior(system, "WidthOverLength");
    mote_track width = mote_track_clamped(
        importer, track_scaled(mote_quarks_track(importer, taper, "width", 1), taper ? system->scale : 1), 0, INFINITY);
    if (member_number(importer, settings, "followLocalOrigin", 0) != 0)
        mote_quarks_lose(system, settings, "followLocalOrigin is left out");
    surface->flip[0] = 1;
    return mote_json_of(importer, "{type: 'trail', length: %g, width: %v}", mote_tidy(length, length),
                        mote_track_unless(importer, width, (mote_over){"along", 0, 1}, 1));
}

void mote_quarks_add_looks(quarks_system *system) {
    engine_system *base = &system->base;
    mote_importer *importer = base->importer;
    const mote_node *geometry = mote_quarks_resource(importer, system->own, "instancingGeometry");
    bool is_mesh = system->mode == QUARKS_MESH, is_card = !is_mesh && system->mode != QUARKS_TRAIL;
    quarks_mesh mesh =
        mote_quarks_mesh(importer, is_mesh || (is_card && has_type(geometry, "PlaneGeometry")) ? geometry : NULL);
    if (is_card && geometry && !has_type(geometry, "PlaneGeometry"))
        mote_quarks_lose(system, geometry, "a square stands in for the shape of its billboards");
    add_sizes(system, &mesh);
    add_turn(system);

    mote_over over;
    const mote_node *behavior = later_of(system, "ColorOverLife", "ColorBySpeed", &over);
    double brightness = mote_add_start_color(base, mote_quarks_palette(importer, system->own, "startColor"));
    brightness *= mote_add_tint(base, mote_quarks_palette(importer, behavior, "color"), over);

    mote_surface surface = mote_quarks_surface(system);
    mote_json *draw = is_mesh                        ? mote_json_of(importer, "{type: 'mesh', mesh: %v}", mesh.source)
                      : system->mode == QUARKS_TRAIL ? trail_draw(system, &surface)
                      : system->mode == QUARKS_STRETCHED ? stretched_draw(system, &surface)
                                                         : mote_json_of(importer, "{facing: %s}",
                                                                        system->mode == QUARKS_HORIZONTAL ? "free"
                                                                        : system->mode == QUARKS_VERTICAL ? "upright"
                                                                                                          : NULL);
    if (has_cells(&surface)) add_sheet(system, draw);
    mote_add_draw(&base->emitter, mote_json_of(importer, "{...%v, ...%v}", draw,
                                               mote_surface_json(importer, &surface,
                                                                 is_mesh   ? "mesh"
                                                                 : is_card ? "sprite"
                                                                           : "trail",
                                                                 brightness)));
}
