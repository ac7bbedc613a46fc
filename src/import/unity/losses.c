/* The settings of a system that change its look, and that no other file here reads. Each gets a warning unless it has
 * the value at which Unity and Mote agree. */
#include "import/unity/unity.h"

typedef struct {
    const char *key;
    double harmless;
    const char *loss;
} setting;

/* The list ends with a key of NULL. */
static void warn_of(const unity_system *system, const unity_value *owner, const setting *settings) {
    for (const setting *at = settings; at->key; at++) {
        if (mote_unity_number(owner, at->key, at->harmless) != at->harmless)
            mote_unity_lose(system, mote_unity_get(owner, at->key), at->loss);
    }
}

static void warn_of_renderer(const unity_system *system, const unity_value *renderer, int mode) {
    enum { OLDEST_IN_FRONT = 2 };
    const double usual_most = 0.5; /* of the screen */
    static const setting any[] = {
        {"m_MaskInteraction", 0, "Masking is left out"}, {"m_Pivot.z", 0, "the pivot's z is left out"}, {0}};
    static const setting cards[] = {
        {"m_MinParticleSize", 0, "Min Particle Size is left out: particles may be any size on the screen"},
        {"m_AllowRoll", 1, "cards roll with the camera, although Allow Roll is off"},
        {0}};
    static const setting stretched[] = {{"m_CameraVelocityScale", 0, "Camera Scale is left out"},
                                        {"m_FreeformStretching", 0, "Freeform Stretching is left out"},
                                        {0}};
    warn_of(system, renderer, any);
    if (unity_choice(renderer, "m_SortMode", 0) == OLDEST_IN_FRONT)
        mote_unity_lose(system, renderer, "the youngest particles are drawn in front, and not the oldest");
    if (mode == UNITY_MESH) return;
    warn_of(system, renderer, cards);
    if (mode == UNITY_STRETCHED) warn_of(system, renderer, stretched);
    if (mote_unity_number(renderer, "m_MaxParticleSize", usual_most) < usual_most)
        mote_unity_lose(system, renderer, "Max Particle Size is left out: particles may be any size on the screen");
}

void mote_unity_warn_of_losses(const unity_system *system) {
    static const struct {
        const char *module;
        setting settings[4];
    } modules[] = {
        {"ExternalForcesModule", {{"enabled", 0, "External Forces are left out"}}},
        {"TriggerModule", {{"enabled", 0, "Triggers are left out"}}},
        {"CustomDataModule", {{"enabled", 0, "Custom Data is left out"}}},
        {"LifetimeByEmitterSpeedModule", {{"enabled", 0, "Lifetime by Emitter Speed is left out"}}},
        {"CollisionModule", {{"colliderForce", 0, "Collider Force is left out: particles push nothing"}}},
        {"LightsModule",
         {{"color", 1, "its lights take the particles' colour, which they did not"},
          {"intensity", 1, "its lights fade with the particles' alpha, which they did not"}}},
        {"TrailModule",
         {{"attachRibbonsToTransform", 0, "Attach Ribbons to Transform is left out"},
          {"textureScale.x", 1, "the trails' Texture Scale is left out"},
          {"textureScale.y", 1, "the trails' Texture Scale is left out"}}},
    };
    const unity_parts *parts = system->parts;
    for (int i = 0; i < COUNT_OF(modules); i++)
        warn_of(system, unity_module(parts, modules[i].module), modules[i].settings);
    if (unity_render_mode(parts) != UNITY_UNSEEN) warn_of_renderer(system, parts->renderer, unity_render_mode(parts));
}

double mote_unity_mean(const unity_system *system, const unity_value *module, const char *key, double usual,
                       const char *name) {
    mote_track track = mote_unity_track(module, key, usual);
    if (!mote_track_is_steady(track) || !mote_track_is_shared(track)) {
        mote_unity_lose(system, mote_unity_get(module, key),
                        mote_importer_format(system->base.importer, "%s varies; its middle value stands in", name));
    }
    return mote_track_at(track, 0.5);
}
