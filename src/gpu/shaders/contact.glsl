// What a contact does to a particle. This follows kernels/contact.c, which explains it. gpu/calls.c prints the rounds.

struct collider {
    uint index;
    bool kills, moves;
    float bounce, friction, has_speed;
    pose end, start;
};

// The earliest contact that has been offered in a round.
struct contact {
    hit met;
    uint index;
    bool kills;
    float bounce, friction;
    vec3 shift, velocity;
};

// A particle, with what is left of its step.
struct ball {
    path way;
    vec3 velocity, end_velocity;
    float time, age, life, whole_step, braking;
    bool is_moving;
    uint last;
    vec3 shift_left;
};

struct impact {
    float age;
    vec3 position, velocity, normal;
};

bool can_collide = true;
ball own_ball;
contact next_contact;
impact impacts[MAX_CONTACTS];
uint impact_count = 0u;

// `measures` holds the particle's share of the step, its radius, and the whole step.
void start_ball(vec3 start, vec3 velocity, vec3 end, vec3 end_velocity, vec3 measures, float life, float now, float now_low, float born, float born_low) {
    path way = path(start, end, measures.y, less3(velocity, end_velocity), false);
    float age = wide_add(wide_sub(now, born), wide_sub(now_low, born_low));
    own_ball = ball(way, velocity, end_velocity, measures.x, age, life, measures.z, 0.0, can_collide, NOWHERE, vec3(0.0));
    next_contact.met.found = false;
}

// How far a collider carries the start of the path. Its extents grow by `radius`.
vec3 shift_by(collider c, float radius) {
    if (!c.moves) return vec3(0.0);
    if (own_ball.last == c.index) return own_ball.shift_left;
    return scaled(carriage(c.start, c.end, own_ball.way.start, radius), wide_saturate(wide_div(own_ball.time, own_ball.whole_step)));
}

path path_toward(collider c, float radius) {
    path way = own_ball.way;
    if (c.moves) way.start = sum3(way.start, shift_by(c, radius));
    return way;
}

void offer_hit(collider c, float radius, hit met) {
    if (!met.found || (next_contact.met.found && next_contact.met.fraction <= met.fraction)) return;
    vec3 velocity = vec3(0.0);
    if (c.moves) {
        path way = path_toward(c, radius);
        vec3 point = stepped(way.start, less3(way.end, way.start), met.fraction);
        velocity = scaled(carriage(c.end, c.start, point, radius), wide_div(c.has_speed, -own_ball.whole_step));
    }
    next_contact = contact(met, c.index, c.kills, c.bounce, c.friction, shift_by(c, radius), velocity);
}

#if READS_SCENE
// These two follow kernels/terrains.c.
void try_terrain(collider c, uint ground) {
    offer_hit(c, 0.0, trace_terrain(ground, stance_of(ground, c.end), path_toward(c, 0.0), false, !c.moves));
}

void try_scene(collider c, uint solids) {
    path way = path_toward(c, 0.0);
    if (c.moves) {
        float ratio = wide_div(1.0, c.end.extent.x);
        way.start = scaled(turn_into(c.end, less3(way.start, c.end.center)), ratio);
        way.end = scaled(turn_into(c.end, less3(way.end, c.end.center)), ratio);
        way.radius = wide_mul(way.radius, ratio);
    }
    hit met = trace_scene(solids, way, way.has_touched ? 0.0 : wide_saturate(wide_div(own_ball.time, own_ball.whole_step)), !c.moves);
    offer_hit(c, 0.0, hit(met.found, met.fraction, turn_out_of(c.end, met.normal), wide_mul(met.depth, c.end.extent.x)));
}
#endif

const float SETTLING_SECONDS = 0.025, STOPPING_SECONDS = 0.001;

vec3 along_surface(vec3 v, vec3 normal) { return stepped(v, normal, -dot3(v, normal)); }
float share_left(float size, float loss) { return size > 0.0 ? wide_saturate(wide_sub(1.0, wide_div(loss, size))) : 0.0; }

float fraction_on_arc(float straight, float descent, float sag) {
    float twice_height = wide_mul(descent + descent, straight), twice_sag = sag + sag, at_first = wide_sub(descent, sag);
    float at_contact = sqrt(wide_mul_add(at_first, at_first, wide_mul(twice_sag, twice_height)));
    float root = 0.0 < at_first ? wide_div(twice_height, wide_add(at_contact, at_first)) : wide_div(wide_sub(at_contact, at_first), twice_sag);
    return wide_clamp(root, straight, 1.0);
}

struct arrival {
    vec3 point, velocity, pull;
    float press, approach, left, delay;
    bool strikes;
};

arrival arrive(ball b, contact c, vec3 travel) {
    vec3 normal = c.met.normal, gained = less3(b.end_velocity, b.velocity), velocity = less3(b.velocity, c.velocity);
    float straight = c.met.fraction, per_second = 0.0 < b.time ? wide_div(1.0, b.time) : 0.0;
    float at_first = -dot3(velocity, normal), quickening = -dot3(gained, normal);
    float press = wide_max(wide_mul(quickening, per_second), 0.0), descent = -dot3(less3(travel, c.shift), normal);
    float fraction = fraction_on_arc(straight, descent, wide_mul(wide_max(quickening, 0.0), wide_mul(b.time, 0.5)));
    float rounding = wide_mul_add(rough_length(c.velocity), 1e-3, wide_mul(rough_length(velocity), 1e-5));
    bool strikes = wide_mul_add(press, SETTLING_SECONDS, rounding) < wide_mul_add(quickening, fraction, at_first);
    if (!strikes) fraction = straight;
    return arrival(stepped(stepped(b.way.start, travel, straight), normal, c.met.depth), stepped(velocity, gained, fraction),
                   scaled(gained, per_second), press, wide_mul_add(quickening, fraction, at_first),
                   wide_mul(b.time, wide_sub(1.0, fraction)), wide_sub(fraction, straight), strikes);
}

struct departure {
    vec3 velocity, end_velocity, travel;
    float braking;
};

departure depart(contact c, arrival a, vec3 relative_travel) {
    float half_left = wide_mul(a.left, 0.5), rebound = wide_mul(a.approach, c.bounce);
    vec3 normal = c.met.normal, sideways = along_surface(relative_travel, normal);
    bool bounces = a.strikes && wide_mul(a.press, SETTLING_SECONDS) < rebound;
    vec3 sliding = scaled(along_surface(a.velocity, normal), wide_sub(1.0, a.strikes ? c.friction : 0.0));
    vec3 pull = bounces ? a.pull : along_surface(a.pull, normal), velocity = stepped(sliding, normal, bounces ? rebound : 0.0);
    vec3 end_velocity = stepped(velocity, pull, a.left);
    vec3 travel = a.strikes ? scaled(stepped(velocity, pull, half_left), a.left) : scaled(sideways, wide_sub(1.0, c.met.fraction));

    float loss = wide_mul(c.friction, wide_mul_add(a.press, a.left, a.strikes ? 0.0 : wide_max(a.approach, 0.0)));
    float speed = length3(end_velocity), kept = bounces ? 1.0 : share_left(speed, loss);
    float gone = bounces ? 1.0 : share_left(length3(travel), wide_mul(loss, half_left));
    bool has_stopped = !bounces && wide_mul(speed, kept) <= wide_mul(a.press, STOPPING_SECONDS);
    return departure(velocity, scaled(end_velocity, kept), stepped(scaled(travel, gone), sideways, a.delay),
                     has_stopped ? 1.0 : wide_sub(1.0, kept));
}

// Takes the ball to its next contact, and sets it off from there, unless that is to be its last.
void answer_contact(bool is_last) {
    contact c = next_contact;
    ball b = own_ball;
    next_contact.met.found = false;
    own_ball.is_moving = c.met.found && !c.kills && !is_last;
#if READS_SCENE
    if (!c.met.found) own_ball.way.end = sum3(b.way.end, own_lift);
    own_lift = vec3(0.0);
#endif
    if (!c.met.found) return;
    vec3 normal = c.met.normal, travel = less3(b.way.end, b.way.start);
    arrival a = arrive(b, c, travel);
    departure d = depart(c, a, stepped(travel, c.velocity, -b.time));
    float rest = wide_sub(1.0, c.met.fraction), age = wide_max(wide_sub(b.age, a.left), 0.0);
    d.travel = stepped(d.travel, normal, wide_mul(dot3(c.shift, normal), rest));
    d.travel = stepped(d.travel, along_surface(c.velocity, normal), wide_mul(b.time, rest));
    if (a.strikes || c.kills) {
        impacts[impact_count] = impact(age, a.point, sum3(a.velocity, c.velocity), normal);
        impact_count++;
    }
    if (c.kills) own_ball.life = wide_min(age, b.life);
    vec3 end = own_ball.is_moving ? sum3(a.point, d.travel) : c.kills ? a.point : stepped(a.point, c.shift, rest);
    own_ball.way = path(a.point, end, b.way.radius, b.way.has_touched ? sum3(b.way.up, normal) : normal, true);
    own_ball.end_velocity = sum3(c.kills ? a.velocity : is_last ? d.velocity : d.end_velocity, c.velocity);
    own_ball.velocity = sum3(d.velocity, c.velocity);
    own_ball.braking = wide_max(d.braking, b.braking);
    own_ball.time = a.left;
    own_ball.last = c.index;
    own_ball.shift_left = scaled(c.shift, rest);
}

float slowed(float rate) {
    float left = wide_mul(rate, wide_sub(1.0, own_ball.braking));
    return 1e-6 < abs(left) ? left : 0.0;
}

// A turn's angle, rate and growth, as contact leaves them.
vec3 braked(vec3 turn) {
    if (!(0.0 < own_ball.braking)) return turn;
    float gained = wide_mul(wide_mul_add(wide_mul(turn.z, 0.5), own_ball.age, turn.y), own_ball.age);
    return vec3(wide_clamp(wide_mul_add(gained, own_ball.braking, turn.x), -3e38, 3e38), slowed(turn.y), slowed(turn.z));
}
