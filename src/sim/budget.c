/* The first shortage in a part of a step puts the instances in a heap, with the one that gives way first on top. A
 * world that stays within its budget never comes here. */
#include "sim/budget.h"

static int64_t share_of(const emitter_state *state) {
    return (int64_t)state->particles.living * emitter_of(state)->weight;
}

static int64_t weigh(const instance *owner) {
    int64_t weight = 0;
    EACH_EMITTER(state, owner) weight += share_of(state);
    return weight;
}

static bool gives_way_before(const holder *a, const holder *b) {
    return a->priority != b->priority ? a->priority < b->priority : a->weight > b->weight;
}

static void sink(mote_world *world, size_t place) {
    holder *heap = world->holders.items, moved = heap[place];
    for (size_t child; (child = 2 * place + 1) < world->holders.count; place = child) {
        child += child + 1 < world->holders.count && gives_way_before(&heap[child + 1], &heap[child]);
        if (!gives_way_before(&heap[child], &moved)) break;
        heap[place] = heap[child];
    }
    heap[place] = moved;
}

static void list_holders(mote_world *world) {
    if (!world_reserve(world, &world->holders, (size_t)world->playing)) return;
    EACH_INSTANCE(owner, world) {
        int64_t weight = weigh(owner);
        if (weight) world->holders.items[world->holders.count++] = (holder){owner, weight, owner->controls.priority};
    }
    for (size_t place = world->holders.count / 2; place-- > 0;) sink(world, place);
}

/* The one that gives way first, with its weight up to date; NULL if nobody has any particles. */
static const holder *first_to_give_way(mote_world *world) {
    if (!world->holders.count) list_holders(world);
    while (world->holders.count) {
        holder *top = world->holders.items;
        int64_t listed = top->weight;
        top->weight = weigh(top->owner);
        if (top->weight >= listed) return top;
        if (!top->weight) *top = world->holders.items[--world->holders.count];
        sink(world, 0);
    }
    return NULL;
}

/* Takes from its heaviest emitter. Returns how much that frees, which is more than `wanted` if it must round up. */
static int64_t displace(mote_world *world, instance *owner, int64_t wanted) {
    emitter_state *heaviest = owner->emitters;
    EACH_EMITTER(state, owner) heaviest = share_of(state) > share_of(heaviest) ? state : heaviest;
    int weight = emitter_of(heaviest)->weight;
    /* Half at a time, so that its other emitters are soon the heaviest, and none is emptied while they are full. */
    int count = (int)MIN((wanted + weight - 1) / weight, (heaviest->particles.living + 1) / 2);
    mote_store_thin(&heaviest->particles, count);
    world->saved.displaced += (uint64_t)count;
    if (heaviest->detail.standing > 0) {
        heaviest->detail.standing = MAX(heaviest->detail.standing - count, 0);
        world->needs_upkeep = true;
    }
    return (int64_t)count * weight;
}

/* How much a holder gives up. Equals meet half way, but only if they are far apart: a crowd of instances that are
 * much alike would otherwise take each other's particles for ever. */
static int64_t concession(const holder *from, int priority, int64_t weight) {
    if (from->priority != priority) return from->priority < priority ? from->weight : 0;
    return from->weight > weight + weight / 2 + BLOCK ? (from->weight - weight) / 2 : 0;
}

void mote_claim_budget(mote_world *world, const instance *claimant, int64_t wanted) {
    int64_t weight = weigh(claimant);
    for (const holder *top; wanted > 0 && (top = first_to_give_way(world)) != NULL;) {
        int64_t given = top->owner == claimant ? 0 : concession(top, claimant->controls.priority, weight);
        if (!given) return;
        /* Births that are waiting have places among its particles, which are about to move. */
        if (world->shop.pieces.count) {
            mote_stores_give_birth(&world->shop);
            continue;
        }
        given = displace(world, top->owner, MIN(given, wanted));
        wanted -= given, weight += given;
    }
}

void mote_keep_to_budget(mote_world *world) {
    for (const holder *top; world->shop.spent > world->options.budget && (top = first_to_give_way(world)) != NULL;)
        displace(world, top->owner, world->shop.spent - world->options.budget);
    world->holders.count = 0;
}
