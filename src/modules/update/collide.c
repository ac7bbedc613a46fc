/* This only describes a collider. kernels/collide.c tries all of an emitter's together. */
#include "assets/grids.h"
#include "language/objects.h"
#include "language/spaces.h"
#include "modules/colliders.h"
#include "modules/module.h"

static const field fields[] = {
    {"shape", MODULE, "What they hit.", .family = FAMILY_SHAPE},
    {"bounce", NUMBER, "The share of the speed along the normal that an impact gives back.", .fallback = "0.5",
     .min = 0, .max = 10},
    {"friction", NUMBER,
     "The share of the speed along the surface that an impact takes. It also brakes a particle that slides.",
     .fallback = "0", .min = 0, .max = 1},
    {"kill", BOOLEAN, "A particle dies where it hits.", .fallback = "false"},
    END_OF_FIELDS,
};

static const field plane_fields[] = {AXIS_FIELD("Its normal: the solid is behind it."), END_OF_FIELDS};
static const field box_fields[] = {
    {"size", VECTOR, "The whole length of each edge.", AT_LEAST(0), .unit = "units"},
    ROTATION_FIELD,
    END_OF_FIELDS,
};
static const field sphere_fields[] = {LENGTH_FIELD("radius", "The radius."), END_OF_FIELDS};
static const field capsule_fields[] = {
    LENGTH_FIELD("radius", "The radius."),
    LENGTH_FIELD("length", "From the centre of one round end to that of the other."),
    AXIS_FIELD("The line that it lies along."),
    END_OF_FIELDS,
};
static const field heightfield_fields[] = {
    {"image", IMAGE, "Its red is the height. Its top row is at -z, and its outermost texels lie on the edges."},
    {"size", VECTOR, "Its width, the height of full red above its centre, and its depth.", AT_LEAST(0),
     .unit = "units"},
    ROTATION_FIELD,
    END_OF_FIELDS,
};
static const field mesh_fields[] = {
    {"mesh", MESH, "A mesh file, or a built-in mesh. It need not be closed."},
    ROTATION_FIELD,
    {"scale", VECTOR, "Multiplies the mesh.", .fallback = "1", AT_LEAST(0)},
    END_OF_FIELDS,
};
static const field host_fields[] = {END_OF_FIELDS};

/* A shape's code may set its `extent` and its axes. One that has only an axis takes its second from the one that it has
 * at the step's end, so that it tilts without twisting. */
#define ALONG_AXIS                                                                                                     \
    "first_axis = axis;"                                                                                               \
    "side = is_end ? angle_zero(axis) : side;"                                                                         \
    "second_axis = direction(across(axis, side), angle_zero(axis));"
#define TURNED "first_axis = turned(first_axis, rotation); second_axis = turned(second_axis, rotation);"

const module_type mote_plane_shape_type = {"plane", "An endless floor or wall.", plane_fields, .code = ALONG_AXIS};
const module_type mote_box_shape_type = {"box", "A solid box.", box_fields, .code = TURNED "extent = size / 2;"};
const module_type mote_sphere_shape_type = {"sphere", "A solid ball.", sphere_fields, .code = "extent = radius;"};
const module_type mote_capsule_shape_type = {"capsule", "A solid rod with round ends.", capsule_fields,
                                             .code = ALONG_AXIS "extent = [length / 2 + radius, radius, radius];"};
const module_type mote_heightfield_shape_type = {"heightfield",
                                                 "Ground whose heights are an image. All under it is solid.",
                                                 heightfield_fields, .code = TURNED "extent = size;"};
const module_type mote_mesh_shape_type = {"mesh", "The triangles of a mesh, from either side.", mesh_fields,
                                          .code = TURNED "extent = scale;"};
const module_type mote_host_shape_type = {"host", "The scene of the program that plays the effect.", host_fields,
                                          .code = "extent = 1;"};

static const module_type *const shape_types[] = {
#define SHAPE(NAME, name) [SHAPE_##NAME] = &mote_##name##_shape_type,
    COLLIDER_SHAPES(SHAPE)
#undef SHAPE
};

/* Its centre, its three axes and its extent. */
typedef struct {
    term parts[POSE_ARGUMENTS / 3];
} pose;

/* Where a shape is at one moment, in the space that the particles are kept in. `side` carries a shape's second axis
 * from the step's end, which is read first, to the other moments. */
static pose read_pose(const site *shape, collider_shape kind, sweep_moment when, term *side) {
    stage *s = shape->s;
    module_run run = {*shape};
    run.at.now = mote_swept_moment(s, when);
    term first_axis = vector_term(ONE, ZERO, ZERO), second_axis = vector_term(ZERO, ONE, ZERO),
         extent = number_term(ZERO);
    mote_run_module(&run, shape_types[kind], FAMILY_SHAPE,
                    BINDINGS(RESULT(first_axis), RESULT(second_axis), RESULT(extent), {"side", .result = side},
                             {"is_end", truth_term(when == SWEEP_END)}));

    const site *at = &run.at;
    space from = kind == SHAPE_HOST ? SPACE_SCENE : s->space;
    term center = kind == SHAPE_HOST ? ZERO_VECTOR : field_value(&run, "center");
    term axes[] = {first_axis, second_axis,
                   COMPUTE(at, "cross(first_axis, second_axis)", GIVEN(first_axis), GIVEN(second_axis))};
    pose made = {{mote_convert_point(at, center, from, s->home)}};
    EACH_AXIS(k) made.parts[POSE_AXES / 3 + k] = mote_convert_direction(at, axes[k], from, s->home);
    made.parts[POSE_EXTENT / 3] = COMBINE(s->g, OP_MUL, extent, number_term(mote_space_ratio(at, from, s->home)));
    return made;
}

static term squared_change(graph *g, const pose *from, const pose *to) {
    node sum = ZERO;
    for (int i = 0; i < COUNT_OF(from->parts); i++) {
        term change = COMBINE(g, OP_SUB, to->parts[i], from->parts[i]);
        change.count = 3;
        sum = APPLY(g, OP_ADD, sum, mote_dot(g, change, change).c[0]);
    }
    return number_term(sum);
}

/* A shape has jumped, and has no speed to give, if it moved less than a sixteenth as far in the step before. */
static term has_speed(const site *at, const pose poses[SWEEP_MOMENTS]) {
    term change = squared_change(at->s->g, &poses[SWEEP_START], &poses[SWEEP_END]);
    term earlier_change = squared_change(at->s->g, &poses[SWEEP_EARLIER], &poses[SWEEP_START]);
    return COMPUTE(at, "change < earlier_change * (16 * 16)", GIVEN(change), GIVEN(earlier_change));
}

/* NULL for a shape that has none. */
static const terrain *read_terrain(const site *shape, collider_shape kind) {
    if (kind != SHAPE_HEIGHTFIELD && kind != SHAPE_MESH) return NULL;
    compilation *c = shape->s->c;
    const mote_node *source = mote_text(c, shape->object, kind == SHAPE_MESH ? "mesh" : "image");
    if (!source) return NULL;
    mote_error error;
    const terrain *found =
        (kind == SHAPE_MESH ? mote_assets_triangles : mote_assets_heights)(&c->assets, source->string, &error);
    if (!found) refuse_asset(c, source, &error);
    return found;
}

static void build(module_run *run) {
    stage *s = run->at.s;
    site shape = run->at;
    shape.object = mote_node_member(run->at.object, "shape");
    const module_type *type = mote_check_module(s->c, shape.object, FAMILY_SHAPE);
    if (!type) return;
    collider made = {.kills = field_is_true(run, "kill")};
    while (shape_types[made.shape] != type) made.shape++;
    if (made.shape == SHAPE_HOST) s->layout->made->meets_scene = s->c->effect->info.hits_host = true;
    made.terrain = read_terrain(&shape, made.shape);

    term side = number_term(ZERO);
    unsigned reads_before = s->moment_reads;
    pose poses[SWEEP_MOMENTS] = {[SWEEP_END] = read_pose(&shape, made.shape, SWEEP_END, &side)};
    made.moves = s->moment_reads != reads_before;
    for (sweep_moment when = SWEEP_START; when < SWEEP_MOMENTS; when++)
        poses[when] = made.moves ? read_pose(&shape, made.shape, when, &side) : poses[SWEEP_END];

    collider_list *all = run->colliders;
    add_collider_arguments(s->g, all, field_value(run, "bounce"), 1);
    add_collider_arguments(s->g, all, field_value(run, "friction"), 1);
    add_collider_arguments(s->g, all, made.moves ? has_speed(&shape, poses) : number_term(ZERO), 1);
    for (sweep_moment when = SWEEP_END; when <= SWEEP_START; when++) {
        for (int i = 0; i < COUNT_OF(poses->parts); i++) add_collider_arguments(s->g, all, poses[when].parts[i], 3);
    }
    all->items[all->count++] = made;
    s->call_cost += (made.moves ? 64 : 32) + (made.shape >= SOLID_SHAPE_COUNT ? 64 : 0);
    s->layout->can_rest = s->layout->can_rest || !made.kills;
}

const module_type mote_collide_type = {
    .name = "collide",
    .help = "Bounces particles off a solid shape, or kills them there.",
    .fields = fields,
    .phase = PHASE_COLLIDE,
    .space = SPACE_WORLD,
    .build = build,
};
