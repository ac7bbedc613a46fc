/* Where particles start, and how fast. */
#include "base/data_uri.h"
#include "import/engine/zones.h"
#include "import/godot/godot.h"
#include "import/ranges.h"

enum { AT_POINT, IN_SPHERE, ON_SPHERE, IN_BOX, AT_POINTS, AT_DIRECTED_POINTS, IN_RING };
enum { MOST_POINTS = 1024 };

typedef struct {
    const double *numbers;
    size_t count, stride;
} point_list;

/* A GPU node keeps its points as the pixels of an image of floats. */
static point_list points_of_image(mote_importer *importer, const godot_section *texture) {
    const godot_value *image = mote_godot_value(mote_godot_resource(texture, "image"), "data");
    godot_value data = mote_godot_member(image, "data"), format = mote_godot_member(image, "format");
    const char *layout = mote_godot_string(&format), *base64 = mote_godot_string(&data);
    size_t stride = strcmp(layout, "RGFloat") == 0 ? 2 : strcmp(layout, "RGBFloat") == 0 ? 3 : 0, size;
    const double *listed = mote_godot_numbers(&data, &size);
    const char *uri = mote_importer_format(importer, "data:;base64,%s", base64);
    mote_error error = {0};
    uint8_t *packed = *base64 && *uri ? mote_data_uri_decode(uri, importer->allocator, &size, &error) : NULL;
    if (error.status == MOTE_ERROR_MEMORY) mote_importer_out_of_memory(importer);
    if (*base64 && !packed) size = 0;

    double *numbers = mote_importer_take(importer, size / 4 + 1, sizeof *numbers);
    for (size_t i = 0; numbers && i < size / 4; i++) {
        uint32_t bits = 0;
        for (size_t at = 4 * i + 4; at-- > 4 * i;)
            bits = bits << 8 | (packed ? packed[at] : (uint8_t)clamp(listed[at], 0, 255));
        numbers[i] = clamp(bits_float(bits), -LARGEST_NUMBER, LARGEST_NUMBER);
    }
    mote_free(importer->allocator, packed);
    return (point_list){numbers, numbers && stride ? size / 4 / stride : 0, stride};
}

static point_list points_of(const godot_system *system, const char *cpu_key, const char *gpu_key) {
    point_list list = {.stride = system->is_2d ? 2 : 3};
    if (system->is_cpu) {
        list.numbers = mote_godot_numbers(mote_godot_value(system->process, cpu_key), &list.count);
        list.count /= list.stride;
        return list;
    }
    list = points_of_image(system->importer, mote_godot_resource(system->process, gpu_key));
    list.count = (size_t)clamp(mote_godot_number(system->process, "emission_point_count", 0), 0, (double)list.count);
    return list;
}

/* One of the points, and for any list of this length the same one. */
static mote_json *pick_point(mote_importer *importer, point_list list, const mote_affine *frame, bool is_paired) {
    mote_json *choices = mote_json_of(importer, "[]");
    size_t kept = list.numbers ? MIN(list.count, MOST_POINTS) : 0;
    for (size_t i = 0; i < kept; i++) {
        const double *at = list.numbers + (size_t)((uint64_t)i * list.count / kept) * list.stride;
        double point[3] = {at[0], at[1], list.stride > 2 ? at[2] : 0};
        mote_affine_point(frame, point, point);
        double length = sqrt(dot3(point, point));
        EACH_AXIS(axis) point[axis] = mote_tidy(point[axis], length);
        mote_json *vector = mote_vector_json(importer, point);
        mote_json_add(importer, choices, "%v", is_paired ? mote_json_of(importer, "[%d, %v]", (int)i, vector) : vector);
    }
    if (!is_paired) return mote_json_of(importer, "{choose: %v}", choices);
    return mote_json_of(importer, "{over: %v, ease: 'step', keys: %v}",
                        mote_formula_of(importer, "random(1) * %d", (int)kept), choices);
}

/* Returns whether it has declared the variable `heading`. */
static bool add_points(godot_system *system, const mote_affine *frame, bool is_directed) {
    mote_importer *importer = system->importer;
    point_list points = points_of(system, "emission_points", "emission_point_texture");
    point_list normals =
        is_directed ? points_of(system, "emission_normals", "emission_normal_texture") : (point_list){0};
    if (!points.count) {
        mote_importer_warn(importer, system->node->place, "the emission points are not in the file, and are left out");
        return false;
    }
    if (points.count > MOST_POINTS) {
        mote_importer_warn(importer, system->node->place, "%d of the %d emission points are kept, evenly", MOST_POINTS,
                           (int)points.count);
    }
    is_directed =
        normals.count == points.count && !mote_track_is(mote_godot_track(system, "initial_velocity", 0, 0), 0);
    mote_json_add(importer, system->emitter.init, "{type: 'position', zone: {type: 'point', center: %v}}",
                  pick_point(importer, points, frame, is_directed));
    mote_affine turn = mote_affine_unscaled(system->frame);
    EACH_AXIS(i) turn.origin[i] = 0;
    if (is_directed) mote_as_operand(&system->emitter, "heading", pick_point(importer, normals, &turn, true));
    return is_directed;
}

/* Godot's own axes for a spread: z along the direction, and x level. */
static mote_affine frame_along(const double direction[3]) {
    mote_affine frame = {{{0}, {0}, {direction[0], direction[1], direction[2]}}};
    if (normalize3(frame.axes[2]) == 0) frame.axes[2][2] = 1;
    cross3((double[]){0, 1, 0}, frame.axes[2], frame.axes[0]);
    if (normalize3(frame.axes[0]) < 1e-4) memcpy(frame.axes[0], (double[]){0, 0, 1}, sizeof frame.axes[0]);
    cross3(frame.axes[0], frame.axes[2], frame.axes[1]);
    return frame;
}

static mote_birth_shape ring_of(const godot_system *system, mote_affine *frame) {
    const godot_section *process = system->process;
    double axis[3] = {0, 0, 1};
    mote_godot_vector(process, "emission_ring_axis", axis, 3);
    *frame = mote_affine_join(*frame, frame_along(axis));
    if (mote_godot_number(process, "emission_ring_cone_angle", 90) != 90)
        mote_importer_warn(system->importer, system->node->place,
                           "emission_ring_cone_angle is left out: the ring does not taper");
    bool is_flat = system->is_planar && axis[0] == 0 && axis[1] == 0;
    return (mote_birth_shape){BIRTH_RING,
                              {0, 0, is_flat ? 0 : mote_godot_number(process, "emission_ring_height", 1)},
                              mote_godot_number(process, "emission_ring_radius", 1),
                              mote_godot_number(process, "emission_ring_inner_radius", 0)};
}

/* Returns whether each particle has a `heading`, which its velocity is relative to. */
static bool add_position(godot_system *system) {
    const godot_section *process = system->process;
    double scale[3] = {1, 1, 1};
    mote_godot_vector(process, "emission_shape_scale", scale, 3);
    mote_affine frame = affine_scaling(scale[0], scale[1], scale[2]);
    mote_godot_vector(process, "emission_shape_offset", frame.origin, 3);
    frame = mote_affine_join(system->frame, frame);

    int kind = godot_choice(process, "emission_shape", AT_POINT);
    bool is_drawn_flat = system->is_cpu && system->is_2d, has_depth = false;
    mote_birth_shape shape = {BIRTH_POINT};
    if (kind == AT_POINTS || kind == AT_DIRECTED_POINTS) return add_points(system, &frame, kind == AT_DIRECTED_POINTS);
    if (kind == IN_SPHERE || kind == ON_SPHERE) {
        shape = (mote_birth_shape){BIRTH_SPHERE, .radius = mote_godot_number(process, "emission_sphere_radius", 1),
                                   .shell = kind == ON_SPHERE, .even_radius = true};
        if (is_drawn_flat && kind == IN_SPHERE) shape.kind = BIRTH_RING;
        has_depth = shape.kind == BIRTH_SPHERE;
    } else if (kind == IN_BOX) {
        shape = (mote_birth_shape){BIRTH_BOX, {1, 1, 1}};
        mote_godot_vector(process, is_drawn_flat ? "emission_rect_extents" : "emission_box_extents", shape.size,
                          is_drawn_flat ? 2 : 3);
        EACH_AXIS(i) shape.size[i] *= i == 2 && system->is_planar ? 0 : 2;
    } else if (kind == IN_RING) {
        shape = ring_of(system, &frame);
        has_depth = shape.size[2] != 0;
    }
    mote_add_birth_shape(&system->emitter, &shape, &frame);
    if (has_depth && system->is_planar)
        mote_add_code(system->importer, system->emitter.init, mote_json_of(system->importer, "'position.z = 0;'"));
    return false;
}

static mote_json *angle_within(godot_system *system, const char *name, double middle, double spread) {
    return mote_as_operand(&system->emitter, name,
                           mote_json_interval(system->importer, middle - spread, middle + spread));
}

/* The statements that set `aim`, and the frame that it is in. A spread is two angles, each drawn evenly. */
static mote_json *aim_of(godot_system *system, const double direction[3], double spread, mote_affine *frame) {
    mote_importer *importer = system->importer;
    if (system->is_planar) {
        *frame = affine_scaling(1, 1, 0);
        return mote_formula_of(importer, "let a = radians(%v); let aim = [cos(a), sin(a), 0];",
                               angle_within(system, "yaw", atan2(direction[1], direction[0]) * 180 / PI, spread));
    }
    *frame = frame_along(direction);
    mote_json *yaw = angle_within(system, "yaw", 0, spread);
    mote_json *pitch =
        angle_within(system, "pitch", 0, spread * (1 - mote_godot_number(system->process, "flatness", 0)));
    return mote_formula_of(importer,
                           "let a = radians(%v); let b = radians(%v); let level = sign(cos(b)) * sqrt(abs(cos(b))); "
                           "let aim = normalize([sin(a) * level, sin(b), cos(a) * level]);",
                           yaw, pitch);
}

static mote_json *relative_to_heading(const godot_system *system, const mote_json *aim) {
    if (system->is_planar) {
        return mote_formula_of(system->importer,
                               "let v = %v; velocity += heading * v.x + [-heading.y, heading.x, 0] * v.y;", aim);
    }
    return mote_formula_of(
        system->importer,
        "let v = %v; let side = normalize(cross(abs(heading.z) < 0.999 ? [0, 0, 1] : [0, 1, 0], heading)); "
        "velocity += side * v.x + cross(side, heading) * v.y + heading * v.z;",
        aim);
}

static void add_velocity(godot_system *system, bool has_heading) {
    mote_importer *importer = system->importer;
    mote_emitter_draft *emitter = &system->emitter;
    mote_track speed = track_scaled(mote_godot_track(system, "initial_velocity", 0, 0), system->pace);
    if (mote_track_is(speed, 0)) return;
    double direction[3] = {1, 0, 0}, spread = mote_godot_number(system->process, "spread", 45);
    mote_godot_vector(system->process, "direction", direction, system->is_cpu && system->is_2d ? 2 : 3);
    if (system->is_planar) direction[2] = 0;
    if (normalize3(direction) == 0) direction[system->is_planar ? 0 : 2] = 1;

    bool is_all_round = spread >= 180 && !system->is_planar && !godot_flag(system->process, "flatness");
    if (is_all_round) {
        mote_json_add(importer, emitter->init,
                      "{type: 'cone_velocity', value: [0, 1, 0], angle: 180, even: true, speed: %v}",
                      mote_track_json(importer, track_scaled(speed, mote_affine_scale(&system->frame)), OVER_LIFE));
    } else if (spread == 0 && !has_heading) {
        mote_affine_direction(&system->frame, direction, direction);
        mote_add_init(emitter, "velocity", mote_track_along(importer, speed, OVER_LIFE, direction, 3));
    } else {
        mote_affine frame;
        mote_json *aim = aim_of(system, direction, spread, &frame);
        if (!has_heading) frame = mote_affine_join(system->frame, frame);
        EACH_AXIS(i) frame.origin[i] = 0;
        mote_json *launch = mote_formula_of(importer, "%v * %v", mote_affine_formula(importer, &frame, "aim"),
                                            mote_track_operand(emitter, "launch_speed", speed, OVER_LIFE));
        launch =
            has_heading ? relative_to_heading(system, launch) : mote_formula_of(importer, "velocity += %v;", launch);
        if (aim && launch)
            mote_add_code(importer, emitter->init, mote_formula_of(importer, "%s %s", aim->text, launch->text));
    }
}

void mote_godot_add_births(godot_system *system) {
    mote_importer *importer = system->importer;
    const mote_scene_node *node = system->node;
    double life = fmax(mote_godot_number(system->own, "lifetime", 1), 0) / system->pace;
    double shortening = clamp(mote_godot_number(system->process, "lifetime_randomness", 0), 0, 1);
    mote_add_init(&system->emitter, "life", mote_json_interval(importer, life * (1 - shortening), life));

    bool has_heading = !node->is_fed && add_position(system);
    if (node->sources.count && godot_flag(node->sources.items[0].how, "sub_emitter_keep_velocity")) {
        mote_add_init(&system->emitter, "velocity", mote_json_of(importer, "'parent.velocity'"));
    } else {
        add_velocity(system, has_heading);
    }
    mote_range share = number_range(mote_godot_number(system->process, "inherit_velocity_ratio", 0), 0);
    mote_add_init(&system->emitter, "inherit_velocity", mote_range_unless(importer, share, 0));
}
