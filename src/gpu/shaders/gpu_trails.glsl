// The samples of a trail, counted back from the newest.

float trail_age(uint back) { return job_float(scope_trail_ages(job) + back); }
uint trail_column(uint back) { return TRAIL_COLUMN + 3u * ((scope_trail_newest(job) + TRAIL_SAMPLES - back) % TRAIL_SAMPLES); }
vec3 trail_sample(uint back) { return to_scene(column_vector(trail_column(back)), 1.0); }
