/* A 2D game's set-up: a parallel camera, pixels as units, and y down. docs/2d.md explains it. */
#include <mote/mote.h>
#include <mote/triangles.h>

#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 360, PIXELS_PER_METRE = 32, FLOOR_Y = 300 };

/* In metres, with y up, like any other effect. */
static const char coin[] =
    "{mote: 1, emitters: [{"
    "  emit: {bursts: [{time: 0, count: 1}]},"
    "  init: [{type: 'size', value: 0.5}, {type: 'velocity', value: [2, 4, 0]}],"
    "  update: [{type: 'accelerate', value: [0, -8, 0]}, {type: 'collide', shape: {type: 'host'}}],"
    "  draw: {texture: 'builtin:disc', filter: 'nearest'},"
    "}]}";

/* `left` and `top` are the level's pixel in the top left corner of the screen. */
static void scroll_to(mote_world *world, double left, double top) {
    double x = left + WIDTH / 2.0, y = -(top + HEIGHT / 2.0);
    mote_world_set_camera(
        world, &(mote_camera){
                   .position = {x, y, 1000}, .target = {x, y, 0}, .height = HEIGHT, .aspect = (float)WIDTH / HEIGHT});
}

static mote_instance play_at(mote_world *world, mote_effect *effect, double x, double y) {
    return mote_play(
        world, effect,
        &(mote_play_options){.position = {x, -y, 0}, .scale = PIXELS_PER_METRE, .events = MOTE_EVENT_COLLISION});
}

/* An edge of the level, as a wall that reaches far before and behind the picture. */
static void add_edge(mote_world *world, int id, float x0, float y0, float x1, float y1) {
    const float corners[] = {x0, -y0, -1000, x1, -y1, -1000, x1, -y1, 1000, x0, -y0, 1000};
    mote_world_set_body(world, id, &(mote_body){corners, .vertex_count = 4, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 6});
}

/* A game hands these triangles to its renderer. They are in the screen's pixels, with y down. */
static void draw(mote_world *world) {
    mote_vertex corners[6];
    const mote_frame *frame = mote_world_draw(world, NULL);
    if (mote_frame_triangles(frame, 0, &(mote_triangle_options){WIDTH, HEIGHT, .projected = true}, corners, 6) != 6)
        return;
    for (const mote_vertex *corner = corners; corner < corners + 6; corner++) {
        if (corner->uv[0] > 0.5F || corner->uv[1] > 0.5F) continue;
        printf("its top left is drawn at %.0f, %.0f\n", corner->position[0], corner->position[1]);
        break;
    }
}

int main(void) {
    mote_error error;
    mote_effect *effect = mote_effect_parse(coin, NULL, &error);
    mote_world *world = effect ? mote_world_create(&(mote_world_options){.separate_blends = true}, &error) : NULL;
    if (!world) return fprintf(stderr, "%s\n", error.message), 1;

    add_edge(world, 0, 0, FLOOR_Y, 2000, FLOOR_Y);
    scroll_to(world, 1000, 0);
    play_at(world, effect, 1100, FLOOR_Y - 96);
    mote_world_step(world, 0.5); /* to the top of its leap: 32 pixels right, and 32 up */
    draw(world);

    int count = 0;
    for (int step = 0; step < 120 && count == 0; step++) {
        mote_world_step(world, 1.0 / 60);
        const mote_event *events = mote_world_events(world, &count);
        if (count) printf("it lands at %.0f, %.0f\n", events->position[0], -events->position[1]);
    }
    mote_world_destroy(world);
    mote_effect_release(effect);
    return 0;
}
