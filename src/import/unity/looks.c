/* The size, turn, colour and cell of particles. */
#include "import/unity/unity.h"

static mote_tracks tracks_of(const unity_value *module, const char *split, const char *x, const char *y, const char *z,
                             double usual) {
    if (!unity_flag(module, split)) return (mote_tracks){{mote_unity_track(module, x, usual)}, 1};
    return (mote_tracks){
        {mote_unity_track(module, x, usual), mote_unity_track(module, y, usual), mote_unity_track(module, z, usual)},
        3};
}

static mote_over over_speed(const unity_system *system, const unity_value *module, const char *key) {
    double range[2] = {0, 1}, unit = system->pace * system->scale;
    mote_unity_vector(mote_unity_get(module, key), "xy", range);
    return (mote_over){"speed", range[0] * unit, fmax((range[1] - range[0]) * unit, 1e-4)};
}

static void add_sizes(unity_system *system, const unity_mesh *mesh) {
    engine_system *base = &system->base;
    int sides = mesh->source ? 3 : 2;
    double scale[3];
    EACH_AXIS(i)
        scale[i] =
            mote_tidy(mote_affine_stretch(&system->motion, i), system->scale) * (mesh->source ? mesh->size[i] : 1);
    mote_add_size(base, tracks_of(system->initial, "size3D", "startSize", "startSizeY", "startSizeZ", 1), scale, sides);
    const unity_value *by_speed = unity_module(system->parts, "SizeBySpeedModule");
    mote_add_scale(base, tracks_of(unity_module(system->parts, "SizeModule"), "separateAxes", "curve", "y", "z", 1),
                   OVER_LIFE, sides);
    mote_add_scale(base, tracks_of(by_speed, "separateAxes", "curve", "y", "z", 1),
                   over_speed(system, by_speed, "range"), sides);

    const unity_value *collision = unity_module(system->parts, "CollisionModule");
    double share = mote_unity_number(collision, "radiusScale", 0) / 2 / (mesh->source ? fmax(mesh->size[0], 1e-6) : 1);
    if (share > 0) mote_add_init(&base->emitter, "radius", mote_formula_of(base->importer, "size.x * %g", share));
}

/* In degrees. Without separate axes, only z turns. */
static void read_turns(const unity_value *module, const char *split, const char *const keys[3], double factor,
                       mote_track out[3]) {
    EACH_AXIS(i)
        out[i] = track_scaled(mote_unity_track(i == 2 || unity_flag(module, split) ? module : NULL, keys[i], 0),
                              factor * 180 / PI);
}

static mote_turning turning_of(const unity_system *system) {
    static const char *const starts[] = {"startRotationX", "startRotationY", "startRotation"}, *const rates[] = {
                                                                                                   "x", "y", "curve"};
    mote_turning turning = {affine_scaling(1, 1, -1), affine_scaling(1, 1, -1), "YXZ"};
    read_turns(system->initial, "rotation3D", starts, 1, turning.start);
    read_turns(unity_module(system->parts, "RotationModule"), "separateAxes", rates, system->pace, turning.rate);
    return turning;
}

const char *mote_unity_facing(const unity_system *system) {
    int mode = unity_render_mode(system->parts),
        alignment = unity_choice(system->parts->renderer, "m_RenderAlignment", ALIGN_TO_VIEW);
    if (mode == UNITY_STRETCHED) return "velocity";
    if (mode == UNITY_VERTICAL) return "upright";
    bool is_aimed = unity_flag(unity_module(system->parts, "ShapeModule"), "alignToDirection");
    if (mode == UNITY_HORIZONTAL || is_aimed || (alignment != ALIGN_TO_VIEW && alignment != ALIGN_TO_EYE))
        return "free";
    mote_turning turning = turning_of(system);
    for (int i = 0; i < 2; i++) {
        if (!mote_track_is(turning.start[i], 0) || !mote_track_is(turning.rate[i], 0)) return "free";
    }
    return "camera";
}

/* A card's turn is clockwise, and a share of the particles may turn the other way. */
static void add_angle(unity_system *system, const mote_turning *turning) {
    engine_system *base = &system->base;
    const unity_value *by_speed = unity_module(system->parts, "RotationBySpeedModule");
    if (!mote_track_is(turning->start[2], 0))
        mote_add_init(&base->emitter, "angle", start_value(base, track_scaled(turning->start[2], -1)));
    mote_add_spin(base, track_scaled(turning->rate[2], -1), OVER_LIFE, "turn_rate");
    mote_add_spin(base, track_scaled(mote_unity_track(by_speed, "curve", 0), -system->pace * 180 / PI),
                  over_speed(system, by_speed, "range"), "roll_rate");
    double reversed = mote_unity_number(system->initial, "randomizeRotationDirection", 0);
    if (reversed > 0 && !(mote_track_is(turning->start[2], 0) && mote_track_is(turning->rate[2], 0))) {
        mote_add_code(
            base->importer, base->emitter.init,
            mote_formula_of(base->importer, "let way = random(9) < %g ? -1 : 1; angle *= way; spin *= way;", reversed));
    }
}

static void add_turn(unity_system *system, const unity_mesh *mesh) {
    const unity_parts *parts = system->parts;
    const char *facing = mote_unity_facing(system);
    int mode = unity_render_mode(parts), alignment = unity_choice(parts->renderer, "m_RenderAlignment", ALIGN_TO_VIEW);
    mote_turning turning = turning_of(system);
    if (mode == UNITY_STRETCHED || mode == UNITY_UNSEEN) return;
    if (!mesh->source && strcmp(facing, "free") != 0) {
        add_angle(system, &turning);
        return;
    }
    if (mesh->source) turning.model = mesh->turn;
    /* Unity turns a card, unlike a mesh, against the sense of its axes. */
    for (int i = 0; !mesh->source && i < 3; i++) {
        turning.start[i] = track_scaled(turning.start[i], -1);
        turning.rate[i] = track_scaled(turning.rate[i], -1);
    }
    if (mode == UNITY_HORIZONTAL) {
        turning.frame = mote_affine_join(turning.frame, mote_affine_turning(0, 90));
    } else if (alignment == ALIGN_TO_TRANSFORM) {
        turning.frame = system->motion;
    }
    mote_add_turning(&system->base, &turning);
    if (alignment == ALIGN_TO_HEADING || unity_flag(unity_module(parts, "ShapeModule"), "alignToDirection"))
        mote_add_aim(&system->base, 1);
    if (alignment == ALIGN_TO_HEADING)
        mote_unity_lose(system, parts->renderer, "particles face their velocity at birth, and do not follow it");
    if (unity_module(parts, "RotationBySpeedModule"))
        mote_unity_lose(system, parts->own, "Rotation by Speed is left out for meshes and free cards");
}

/* Frames are saved as shares of the sheet, or of one row. */
static void add_animation(unity_system *system, const unity_value *module) {
    enum { BY_SPEED = 1, BY_RATE, ROW_AT_RANDOM = 1 };
    engine_system *base = &system->base;
    mote_importer *importer = base->importer;
    bool has_sprites = unity_flag(module, "mode"), has_one_row = !has_sprites && unity_flag(module, "animationType");
    double columns = has_sprites ? mote_unity_count_sprites(module) : unity_tiles(module, "tilesX");
    double rows = has_sprites ? 1 : unity_tiles(module, "tilesY");
    double cells = has_one_row ? columns : columns * rows, cycles = mote_unity_number(module, "cycles", 1);
    if (columns * rows <= 1) return;

    mote_track start = track_scaled(mote_unity_track(module, "startFrame", 0), cells),
               run = track_scaled(mote_unity_track(module, "frameOverTime", 0), cells);
    if (!mote_track_is(start, 0)) mote_add_init(&base->emitter, "frame", start_value(base, start));
    bool is_any_row = mote_unity_number(unity_either(module, "rowMode", "randomRow"), "", 0) == ROW_AT_RANDOM;
    double first = floor(mote_unity_number(module, "rowIndex", 0)) * columns;
    if (has_one_row && (is_any_row || first != 0)) {
        mote_add_update(&base->emitter, "animate",
                        is_any_row ? mote_formula_of(importer, "floor(random(0) * %g) * %g", rows, columns)
                                   : mote_json_of(importer, "%g", first));
    }
    int clock = unity_choice(module, "timeMode", 0);
    mote_over over = OVER_LIFE;
    if (cycles != 1)
        over = (mote_over){mote_importer_format(importer, "fract(progress * %s)", mote_number_text(cycles).text), 0, 1};
    if (clock == BY_SPEED) {
        mote_hermite ramp = {0};
        for (int i = 0; i < 2; i++) mote_hermite_line_to(importer, &ramp, i, i * 0.999);
        run = track_of(cells, cells, ramp);
        over = over_speed(system, module, "speedRange");
    }
    /* A curve that reaches 1 stays on the last frame. */
    mote_json *cell =
        clock == BY_RATE
            ? mote_formula_of(importer, "age * %g %s %g", mote_unity_number(module, "fps", 30) * system->pace, "%",
                              cells)
            : mote_track_unless(importer, mote_track_clamped(importer, run, -LARGEST_NUMBER, cells - 0.01), over, 0);
    mote_add_update(&base->emitter, "animate", cell);
}

void mote_unity_add_looks(unity_system *system) {
    engine_system *base = &system->base;
    const unity_parts *parts = system->parts;
    int mode = unity_render_mode(parts);
    unity_mesh mesh =
        mote_unity_mesh(base->importer, mode == UNITY_MESH ? mote_unity_get(parts->renderer, "m_Mesh") : NULL);
    add_sizes(system, &mesh);
    add_turn(system, &mesh);
    add_animation(system, unity_module(parts, "UVModule"));

    double brightness = 1;
    if (mode != UNITY_UNSEEN || mote_unity_number(unity_module(parts, "TrailModule"), "inheritParticleColor", 1) != 0) {
        const unity_value *by_speed = unity_module(parts, "ColorBySpeedModule");
        brightness = mote_add_start_color(base, mote_unity_palette(system->initial, "startColor"));
        brightness *=
            mote_add_tint(base, mote_unity_palette(unity_module(parts, "ColorModule"), "gradient"), OVER_LIFE);
        brightness *=
            mote_add_tint(base, mote_unity_palette(by_speed, "gradient"), over_speed(system, by_speed, "range"));
    }
    mote_unity_add_draws(system, brightness, &mesh);
}
