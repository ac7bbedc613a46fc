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

const module_type mote_plane_shape_type = {"plane", "An endless floor or wall.", plane_fields,
                                           .code = "first_axis = axis;"};
const module_type mote_box_shape_type = {"box", "A solid box.", box_fields, .code = "extent = size / 2;"};
const module_type mote_sphere_shape_type = {"sphere", "A solid ball.", sphere_fields, .code = "extent = radius;"};
const module_type mote_host_shape_type = {"host", "The scene of the program that plays the effect.", host_fields};

static void build(builder *b, const module_type *type) {
    static const char *const axes[] = {"first_axis", "[0, 1, 0]", "[0, 0, 1]"};
    (void)type;
    b->object = mote_node_member(b->object, "shape");
    const module_type *shape = mote_check_module(b, b->object, FAMILY_SHAPE);
    if (!shape) return;
    mote_code(b, "first_axis = [1, 0, 0]; extent = 1;");
    mote_run_module(b, shape, FAMILY_SHAPE);
    collider_shape kind = shape == &mote_plane_shape_type    ? SHAPE_PLANE
                          : shape == &mote_box_shape_type    ? SHAPE_BOX
                          : shape == &mote_sphere_shape_type ? SHAPE_SPHERE
                                                             : SHAPE_HOST;
    b->heavy_operations += 32;
    if (kind == SHAPE_HOST) b->effect->info.hits_host = true;
    if (kind == SHAPE_HOST) b->outline->made->calls_host = true;
    b->colliders[b->collider_count++] = (collider){kind, mote_code(b, "kill").c[0] == ONE};

    /* A shape is carried to where the particles are kept, and particles are carried to the host's scene. */
    space from = kind == SHAPE_HOST ? b->home : b->space, to = kind == SHAPE_HOST ? SPACE_SCENE : b->home;
    term ratio = number_term(mote_space_ratio(b, from, to));
    mote_add_collider_arguments(
        b, mote_convert_point(b, mote_code(b, kind == SHAPE_HOST ? "[0, 0, 0]" : "center"), from, to), 3);
    EACH_AXIS(k) {
        term axis = mote_convert_vector(b, mote_code(b, axes[k]), from, to);
        mote_add_collider_arguments(b, mote_apply(b, OP_DIV, (term[]){axis, ratio}, 2), 3);
    }
    mote_add_collider_arguments(b, mote_apply(b, OP_MUL, (term[]){mote_code(b, "extent"), ratio}, 2), 3);
    mote_add_collider_arguments(b, mote_code(b, "[bounce, friction]"), 2);
}

const module_type mote_collide_type = {
    .name = "collide",
    .help = "Bounces particles off a solid shape, or kills them there.",
    .fields = fields,
    .phase = PHASE_COLLIDE,
    .space = SPACE_WORLD,
    .build = build,
};
