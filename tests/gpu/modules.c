/* Births, steps and contacts give on the GPU what they give on the CPU. tests/shader has each operation by itself. */
#include "twins.h"

#define LIFE "{type: 'life', value: {min: 0.3, max: 0.9}}"
#define SPRAY "{type: 'velocity', value: {min: [-3, -2, -3], max: [3, 5, 3]}}"
#define GRAVITY "{type: 'accelerate', value: [0, '-9.8 * p', 0]}"
#define FOUNTAIN(emit) "{emit: {" emit "}, init: [" LIFE "," SPRAY "], update: [" GRAVITY "]}"

TEST(births_keep_their_moments_at_any_frame_rate) {
    for (int fps = 7; fps < 150; fps *= 4) {
        play_twins(
            "{emit: {rate: {keys: [[0, 0], [0.3, 30000], [0.4, 100]]}, duration: 0.5, loop: true, delay: 0.1,"
            "        bursts: [{time: 0, count: 7}, {time: 0.13, count: {min: 3, max: 90}, repeat: 3, interval: 0.1}]},"
            " init: [" LIFE ", {type: 'velocity', value: ['index / count', 'cycle_time', 'time']}]}");
        compare_after(1.25, fps);
    }
}

TEST(a_flight_lands_when_its_acceleration_changes) {
    play_twins(FOUNTAIN("rate: 500"));
    compare_after(0.5, 60);
    ON_BOTH(mote_set_number, "p", -0.5F);
    compare_after(0.3, 60);
}

TEST(births_lie_along_the_way_of_an_instance_that_moves_and_turns) {
    play_twins("{emit: {rate: 300, per_distance: 20}, init: [" LIFE "," SPRAY
               ", {type: 'position', zone: {type: 'box', size: 2}},"
               "  {type: 'inherit_velocity', value: 0.5}]},"
               "{space: 'local', emit: {rate: 200}, init: [" LIFE "," SPRAY "], update: [" GRAVITY "]}");
    for (int i = 1; i <= 12; i++) {
        float turn = i < 5 ? 0 : 0.2F * (float)i;
        ON_BOTH(mote_move,
                &(mote_transform){{i * 0.3, i % 3, 0}, {0, sinf(turn), 0, cosf(turn)}, i < 9 ? 1 : 0.1F * (float)i});
        run_twins(0.05, 20);
    }
    compare_after(0, 60);
}

TEST(forces_formulas_and_tables) {
    play_twins(
        "{emit: {rate: 600}, variables: {charge: {min: -1, max: 1}},"
        " init: [" LIFE ", {type: 'position', zone: {type: 'mesh', mesh: 'builtin:sphere'}},"
        "  {type: 'color', value: {choose: ['#f00', '#0f0', '#00f']}}],"
        " update: [{type: 'drag', value: 0.7}, {type: 'attract', strength: 4, center: [1, 1, 0], kill_radius: 0.4},"
        "  {type: 'turbulence', strength: 6, frequency: 0.8, evolve: 1, octaves: 3}, {type: 'vortex', strength: 3},"
        "  {type: 'formula', code: 'velocity.y += charge * noise(position + time) * dt;'},"
        "  {type: 'bounds', size: 3}, {type: 'tint', value: {keys: [[0, '#fff'], [1, '#f80']]}}]}");
    compare_after(1, 60);
}

TEST(every_solid_bounces_slides_and_kills) {
    twins.strays = 0.01;
    play_twins(
        "{emit: {rate: 900}, init: [{type: 'life', value: 1.2}, " SPRAY
        ", {type: 'position', zone: {type: 'point', center: [0, 1.5, 0]}},"
        "  {type: 'radius', value: 0.05}, {type: 'spin', value: 200}, {type: 'tumble', value: [50, 0, 90]}],"
        " update: [" GRAVITY ","
        "  {type: 'collide', shape: {type: 'plane', axis: [0.1, 1, 0]}, bounce: 0.2, friction: 0.6},"
        "  {type: 'collide', shape: {type: 'sphere', center: [1, 0.5, 0], radius: 0.7}, bounce: 0.8},"
        "  {type: 'collide', shape: {type: 'box', center: [-1, 'time * 0.5', 0], size: 1, rotation: [0, 30, 10]}, friction: 0.3},"
        "  {type: 'collide', shape: {type: 'capsule', center: [0, 0.5, 1.2], radius: 0.4, length: 1}, kill: true}]}");
    compare_after(1.5, 60);
}

TEST(a_full_emitter_drops_births_or_replaces_its_oldest) {
    play_twins("{capacity: 200, emit: {rate: 900}, init: [" LIFE "," SPRAY "]},"
               "{full: 'replace', capacity: 150, emit: {rate: 900, bursts: [{time: 0.5, count: 400}]}, init: [" LIFE
               "," SPRAY "]}");
    compare_after(0.5, 60);
    compare_after(0.5, 60);
    assert_true(mote_world_stats(twins.worlds[ON_GPU]).dropped > 400);
}

TEST(the_budget_holds) {
    twins.world_options.budget = 500;
    play_twins("{emit: {rate: 2000}, init: [" SPRAY "]}");
    compare_after(0.5, 60);
    assert_int_equal(mote_world_stats(twins.worlds[ON_GPU]).particles, 500);
}

TEST(a_particle_that_overflows_is_discarded) {
    play_twins(
        "{emit: {bursts: [{time: 0, count: 20}]}, init: [{type: 'velocity', value: ['index % 2 ? 3e38 : 1', 0, 0]}],"
        " update: [{type: 'drag', value: 0.01}]}");
    run_twins(1, 30);
    assert_int_equal(compare_particles(), 10);
}

/* Holes are closed, buffers grow, and segments come and go, whenever the late counts say so. None of that may show. */
TEST(a_cohort_outgrows_its_buffers_while_reports_come_late) {
    for (int is_late = 0; is_late < 2; is_late++) {
        twins.is_late = is_late, twins.largest_buffer = 1 << 20;
        play_twins("{emit: {rate: '50000 * p', bursts: [{time: 0.2, count: 60000}]},"
                   " init: [{type: 'life', value: {min: 0.05, max: 0.4}}, " SPRAY "], update: [" GRAVITY "]}");
        run_twins(0.3, 30);
        settle_twins();
        assert_true(mote_world_draw(twins.worlds[ON_GPU], NULL)->batch_count > 2);
        assert_true(compare_frames(NULL) > 50000);
        ON_BOTH(mote_set_number, "p", 0.2F);
        compare_after(0.6, 30);
    }
}

TEST(opengl_es_gives_the_same) {
    twins.is_embedded = true, twins.strays = 0.01;
    play_twins("{name: 'a', emit: {rate: 200}, init: [" LIFE "," SPRAY "], draw: {type: 'trail', length: 0.2},"
               " update: [" GRAVITY ", {type: 'collide', shape: {type: 'plane', center: [0, -0.5, 0]}}]},"
               "{emit: {events: [{on: 'death', of: 'a', count: 3}]}, init: [" LIFE "," SPRAY
               "], draw: {sort: 'depth'}}");
    compare_after(0.8, 30);
}

int main(int count, char **words) {
    if (count > 1) cmocka_set_test_filter(words[1]);
    const struct CMUnitTest tests[] = {
        CASE(births_keep_their_moments_at_any_frame_rate),
        CASE(a_flight_lands_when_its_acceleration_changes),
        CASE(births_lie_along_the_way_of_an_instance_that_moves_and_turns),
        CASE(forces_formulas_and_tables),
        CASE(every_solid_bounces_slides_and_kills),
        CASE(a_full_emitter_drops_births_or_replaces_its_oldest),
        CASE(the_budget_holds),
        CASE(a_particle_that_overflows_is_discarded),
        CASE(a_cohort_outgrows_its_buffers_while_reports_come_late),
        CASE(opengl_es_gives_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
