/* Numbering births, and finding them room. This is done on one thread, in one order, so that who gets the last of a
 * budget never depends on timing. */
#include "sim/step.h"

/* Whether one run of `init` can serve two emitters' births. That is what makes many small instances cheap. */
static bool can_share_job(const birth_piece *last, const birth_piece *next) {
    const emitter *rules = next->state->rules;
    if (last->state == next->state) return last->page == next->page;
    if (last->state->rules != rules || rules->calls_host) return false;
    return !rules->reads_parameters_at_birth || memcmp(last->owner->parameters.items, next->owner->parameters.items,
                                                       next->owner->parameters.count * sizeof(float)) == 0;
}

static bool add_piece(mote_world *world, birth_piece piece) {
    if (!world_reserve(world, &world->pieces, world->pieces.count + 1)) return false;
    size_t jobs = world->birth_jobs.count;
    if (jobs && world->birth_jobs.items[jobs - 1].births + piece.count <= PAGE &&
        can_share_job(&world->pieces.items[world->pieces.count - 1], &piece)) {
        world->birth_jobs.items[jobs - 1].count++;
        world->birth_jobs.items[jobs - 1].births += piece.count;
    } else if (!world_push(world, &world->birth_jobs, (birth_job){world->pieces.count, 1, piece.count})) {
        return false;
    }
    world->pieces.items[world->pieces.count++] = piece;
    return true;
}

/* How many a steady rate will keep alive, up to a page. Starting at that size spares the smaller pages on the way. */
static int steady_count(const emitter *rules, const birth_run *run) {
    if (run->spacing == 0 || run->trigger || rules->emit.duration.varying) return 0;
    double seconds = rules->emit.loop ? rules->longest_life : MIN(rules->longest_life, rules->emit.duration.constant);
    return is_finite(seconds) ? (int)clamp(seconds / run->spacing, 0, PAGE) : 0;
}

/* Places up to `wanted` births of a run, out of `planned` that are still to come. Returns how many it placed. */
static int place_run(mote_world *world, instance *owner, emitter_state *state, size_t run, int wanted, int planned) {
    int placed = 0;
    if (!state->pages.count) planned = MAX(planned, steady_count(state->rules, &world->runs.items[run]));
    while (placed < wanted) {
        page *last = mote_pages_make_room(&world->pool, state->rules->column_count, &state->pages, planned - placed);
        /* Every page has a job in reserve, so that the living move on when memory runs out. */
        if (last && !world_reserve(world, &world->page_jobs, world->pool.pages)) {
            if (!last->count)
                mote_page_return(&world->pool, state->rules->column_count, &state->pages.items[--state->pages.count]);
            break;
        }
        if (!has_memory(world, last != NULL) || !last) break;
        int count = MIN(wanted - placed, last->capacity - last->count);
        uint32_t first_id = (uint32_t)state->saved.births + (uint32_t)placed;
        if (!add_piece(world, (birth_piece){owner, state, run, state->pages.count - 1, (uint32_t)placed, first_id,
                                            count, last->count})) {
            break;
        }
        mote_lane_set_add(&last->alive, last->count, count);
        last->count = (int16_t)(last->count + count);
        last->living = (int16_t)(last->living + count);
        last->held = (int16_t)(last->held + count);
        /* A little early, by as much as rounding could make it late. */
        double earliest_death =
            world->runs.items[run].start + (world->emitted ? 0 : state->rules->shortest_life * 0.999);
        last->next_check = MIN(last->next_check, earliest_death - 1e-6);
        placed += count;
    }
    return placed;
}

/* Children are numbered by their moments, whichever parent or page they came from. */
static const sort_entry *order_runs(mote_world *world, const instance *owner, size_t first, size_t count) {
    if (!world_reserve(world, &world->sorting, 2 * count)) return NULL;
    for (uint32_t i = 0; i < count; i++) {
        world->sorting.items[i] = (sort_entry){sort_key((float)(world->runs.items[first + i].start - owner->start)), i};
    }
    return mote_sort(world->sorting.items, count);
}

int mote_room_for_births(mote_world *world, const instance *owner, const emitter_state *state) {
    const emitter *rules = state->rules;
    int64_t budget = MIN(world->options.budget - world->spent, world->births_left);
    if (rules->weight > 1) budget /= rules->weight;
    double capacity = mote_setting_now(world, &rules->emit.capacity, owner, rules) - state->living;
    return (int)clamp(capacity, 0, (double)MAX(budget, 0));
}

void mote_grant_births(mote_world *world, instance *owner, emitter_state *state, size_t first_run) {
    const emitter *rules = state->rules;
    size_t runs = world->runs.count - first_run;
    uint64_t asked = 0;
    for (size_t i = 0; i < runs; i++) asked += world->runs.items[first_run + i].count;
    int room = mote_room_for_births(world, owner, state), born = 0;
    if ((uint64_t)room > asked) room = (int)asked;

    const sort_entry *order = rules->emit.trigger_count && room ? order_runs(world, owner, first_run, runs) : NULL;
    for (size_t i = 0; i < runs; i++) {
        size_t run = first_run + (order ? order[i].value : i);
        uint64_t count = world->runs.items[run].count;
        int wanted = (int)MIN(count, (uint64_t)(room - born)),
            placed = place_run(world, owner, state, run, wanted, room - born);
        born += placed;
        if (placed < wanted) room = born;
        state->saved.births += count;
    }
    if (!born) world->runs.count = first_run;

    state->living += born;
    state->held += born;
    world->living += born;
    world->spent += (int64_t)born * rules->weight;
    world->births_left -= (int64_t)born * rules->weight;
    world->work += 4 * (uint64_t)born * (uint64_t)rules->cost;
    owner->saved.born += (uint64_t)born;
    world->saved.born += (uint64_t)born;
    owner->saved.dropped += asked - (uint64_t)born;
    world->saved.dropped += asked - (uint64_t)born;
}
