/* This only describes a collider. kernels/collide.c tries all of an emitter's together. */
#include "modules/module.h"

static const field fields[] = {
    {"shape", MODULE, "What they hit.", .family = FAMILY_SHAPE},
    {"bounce", NUMBER, "The share of the speed along the normal that an impact gives back.", .fallback = "0.5",
     .min = 0, .max = 10},
    {"friction", NUMBER,
     "The share of the other speed that an impact takes; and how much a resting particle is braked.", .fallback = "0",
     .min = 0, .max = 1},
    {"kill", BOOLEAN, "A particle dies where it hits.", .fallback = "false"},
    END_OF_FIELDS,
};

static const field plane_fields[] = {AXIS_FIELD("Its normal: the solid is behind it."), END_OF_FIELDS};
static const field box_fields[] = {
    {"size", VECTOR, "The whole length of each edge.", AT_LEAST(0), .unit = "units"},
    END_OF_FIELDS,
};
static const field sphere_fields[] = {LENGTH_FIELD("radius", "The radius."), END_OF_FIELDS};
static const field host_fields[] = {END_OF_FIELDS};

/* A shape's code may set its `extent` and its axes. A plane takes its second axis from the one that it has at the
 * step's end, so that it tilts without twisting. */
const module_type mote_plane_shape_type = {"plane", "An endless floor or wall.", plane_fields,
                                           .code = "first_axis = axis;"
                                                   "side = is_end ? angle_zero(axis) : side;"
                                                   "second_axis = direction(across(axis, side), angle_zero(axis));"};
const module_type mote_box_shape_type = {"box", "A solid box.", box_fields, .code = "extent = size / 2;"};
const module_type mote_sphere_shape_type = {"sphere", "A solid ball.", sphere_fields, .code = "extent = radius;"};
const module_type mote_host_shape_type = {"host", "The scene of the program that plays the effect.", host_fields,
                                          .code = "center = [0, 0, 0]; extent = 1;"};

static const module_type *const shape_types[] = {
#define SHAPE(NAME, name) [SHAPE_##NAME] = &mote_##name##_shape_type,
    COLLIDER_SHAPES(SHAPE)
#undef SHAPE
};

/* Its centre, its three axes and its extent. */
typedef struct {
    term parts[POSE_ARGUMENTS / 3];
} pose;

/* Where a shape is at one moment, in the space that the particles are kept in. */
static pose read_pose(builder *b, collider_shape kind, sweep_moment when) {
    static const char *const axes[] = {"first_axis", "second_axis", "cross(first_axis, second_axis)"};
    const moment outer = b->now;
    const int locals = b->local_count;
    b->now = mote_swept_moment(b, when);
    mote_define(b, "is_end", number_term(when == SWEEP_END ? ONE : ZERO));
    mote_code(b, "first_axis = [1, 0, 0]; second_axis = [0, 1, 0]; extent = 0;");
    mote_run_module(b, shape_types[kind], FAMILY_SHAPE);

    space from = kind == SHAPE_HOST ? SPACE_SCENE : b->space;
    term ratio = number_term(mote_space_ratio(b, from, b->home));
    pose made = {{mote_convert_point(b, mote_code(b, "center"), from, b->home)}};
    EACH_AXIS(k) {
        term axis = mote_convert_vector(b, mote_code(b, axes[k]), from, b->home);
        made.parts[POSE_AXES / 3 + k] = mote_apply(b, OP_DIV, (term[]){axis, ratio}, 2);
    }
    made.parts[POSE_EXTENT / 3] = mote_apply(b, OP_MUL, (term[]){mote_code(b, "extent"), ratio}, 2);
    b->local_count = locals;
    b->now = outer;
    return made;
}

static term squared_change(builder *b, const pose *from, const pose *to) {
    node sum = ZERO;
    for (int i = 0; i < COUNT_OF(from->parts); i++) {
        term d = mote_apply(b, OP_SUB, (term[]){to->parts[i], from->parts[i]}, 2);
        sum = APPLY(&b->graph, OP_ADD, sum, APPLY(&b->graph, OP_DOT, d.c[0], d.c[1], d.c[2], d.c[0], d.c[1], d.c[2]));
    }
    return number_term(sum);
}

/* A shape has jumped, and has no speed to give, if it moved less than a sixteenth as far in the step before. */
static term has_speed(builder *b, const pose at[SWEEP_MOMENTS]) {
    mote_define(b, "change", squared_change(b, &at[SWEEP_START], &at[SWEEP_END]));
    mote_define(b, "earlier_change", squared_change(b, &at[SWEEP_EARLIER], &at[SWEEP_START]));
    return mote_code(b, "change < earlier_change * (16 * 16)");
}

static void build(builder *b, const module_type *type) {
    (void)type;
    b->object = mote_node_member(b->object, "shape");
    const module_type *shape = mote_check_module(b, b->object, FAMILY_SHAPE);
    if (!shape) return;
    collider made = {.kills = mote_code(b, "kill").c[0] == ONE};
    while (shape_types[made.shape] != shape) made.shape++;
    if (made.shape == SHAPE_HOST) b->outline->made->calls_host = b->effect->info.hits_host = true;

    mote_define(b, "side", number_term(ZERO));
    b->reads_moment = false;
    pose at[SWEEP_MOMENTS] = {[SWEEP_END] = read_pose(b, made.shape, SWEEP_END)};
    made.moves = b->reads_moment;
    for (sweep_moment when = SWEEP_START; when < SWEEP_MOMENTS; when++)
        at[when] = made.moves ? read_pose(b, made.shape, when) : at[SWEEP_END];

    mote_add_collider_arguments(b, mote_code(b, "[bounce, friction]"), 2);
    mote_add_collider_arguments(b, made.moves ? has_speed(b, at) : number_term(ZERO), 1);
    for (sweep_moment when = SWEEP_END; when <= SWEEP_START; when++) {
        for (int i = 0; i < COUNT_OF(at->parts); i++) mote_add_collider_arguments(b, at[when].parts[i], 3);
    }
    b->colliders[b->collider_count++] = made;
    b->heavy_operations += made.moves ? 64 : 32;
    b->can_rest = b->can_rest || !made.kills;
}

const module_type mote_collide_type = {
    .name = "collide",
    .help = "Bounces particles off a solid shape, or kills them there.",
    .fields = fields,
    .phase = PHASE_COLLIDE,
    .space = SPACE_WORLD,
    .build = build,
};
