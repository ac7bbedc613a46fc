/* The properties that change how particles look, and that no other file here reads. Each gets a warning unless it has
 * the value at which Godot and Mote agree. */
#include "import/godot/godot.h"

typedef struct {
    const char *key;
    double harmless; /* for each component */
} property;

/* The list ends with a key of NULL. */
static void warn_of(mote_importer *importer, const godot_section *section, const property *properties) {
    for (const property *at = properties; at->key; at++) {
        size_t count;
        const double *numbers = mote_godot_numbers(mote_godot_value(section, at->key), &count);
        bool differs = false;
        for (size_t i = 0; i < MIN(count, 4); i++) differs |= numbers[i] != at->harmless;
        if (differs) mote_importer_warn(importer, section->place, "%s is left out", at->key);
    }
}

void mote_godot_warn_of_losses(const godot_system *system) {
    enum { NEWEST_BEHIND = 2 };
    static const property node[] = {{"randomness", 0}, {"interp_to_end", 0}, {0}};
    static const property process[] = {{"scale_over_velocity_min", 0}, {"particle_flag_inherit_emitter_scale", 0}, {0}};
    static const property turbulence[] = {{"turbulence_noise_strength", 1},
                                          {"turbulence_noise_speed", 0},
                                          {"turbulence_initial_displacement_min", 0},
                                          {"turbulence_initial_displacement_max", 0},
                                          {0}};
    static const property collision[] = {{"collision_use_scale", 0}, {0}};
    mote_importer *importer = system->importer;
    warn_of(importer, system->own, node);
    warn_of(importer, system->process, process);
    if (godot_flag(system->process, "turbulence_enabled")) warn_of(importer, system->process, turbulence);
    if (godot_flag(system->process, "collision_mode")) warn_of(importer, system->process, collision);
    if (!system->is_cpu && godot_choice(system->own, "draw_order", 0) == NEWEST_BEHIND)
        mote_importer_warn(importer, system->own->place,
                           "draw_order is left out: the oldest particles are drawn first");
}

void mote_godot_warn_of_material(mote_importer *importer, const godot_section *material) {
    static const property features[] = {{"normal_enabled", 0},
                                        {"refraction_enabled", 0},
                                        {"rim_enabled", 0},
                                        {"backlight_enabled", 0},
                                        {"heightmap_enabled", 0},
                                        {"detail_enabled", 0},
                                        {"uv1_triplanar", 0},
                                        {"distance_fade_mode", 0},
                                        {"alpha_scissor_threshold", 0.5},
                                        {"fixed_size", 0},
                                        {"grow", 0},
                                        {0}};
    warn_of(importer, material, features);
    if (mote_godot_value(material, "next_pass")) mote_importer_warn(importer, material->place, "next_pass is left out");
}

void mote_godot_warn_of_attractor(mote_importer *importer, const godot_section *attractor) {
    warn_of(importer, attractor, (const property[]){{"directionality", 0}, {0}});
}
