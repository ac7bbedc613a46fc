/* Fires on raylib's hills: their embers bounce down the slopes, their smoke takes the sun, and both fade into its fog.
 *
 *     host_raylib                plays until the window is closed; the left and right keys change the wind
 *     host_raylib PICTURE.png    saves its first frame and ends
 */
#include <mote/gl.h>
#include <mote/mote.h>
#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>

enum { CELLS = 96, SIDE = 120, PEAK = 14, FIRES = 4 };

static const char fire[] =
    "{mote: 1, prewarm: 6, parameters: {wind: 1}, emitters: [{"
    "  name: 'smoke', emit: {rate: 9},"
    "  init: [{type: 'life', value: 6}, {type: 'size', value: 5}, {type: 'angle', value: {min: 0, max: 360}},"
    "         {type: 'color', value: '#b8b0a8'}, {type: 'cone_velocity', value: [0, 4, 0], angle: 14}],"
    "  update: [{type: 'drag', value: 0.6, wind: ['wind', 2, 0]}, {type: 'scale', value: {keys: [[0, 0.2], [1, 1.6]]}},"
    "           {type: 'fade', value: {keys: [[0, 0], [0.15, 0.8], [1, 0]]}}],"
    "  draw: {texture: 'builtin:billow', shade: [{type: 'light', normal: 'round', wrap: 0.5}]},"
    "}, {"
    "  name: 'embers', emit: {rate: 150},"
    "  init: [{type: 'life', value: {min: 2, max: 4}}, {type: 'size', value: 0.3}, {type: 'radius', value: 0.15},"
    "         {type: 'cone_velocity', value: [0, {min: 4, max: 11}, 0], angle: 25}],"
    "  update: [{type: 'accelerate', value: ['wind * 0.3', -9.8, 0]}, {type: 'collide', shape: {type: 'host'}, bounce: 0.4},"
    "           {type: 'tint', value: {keys: [[0, '#fc6'], [0.5, '#f50'], [1, '#200']]}}],"
    "  draw: {blend: 'add', intensity: 2},"
    "}]}";

/* The hills take the same light and fog as the particles: see <mote/light.h>. */
static const char hill_vertex[] =
    "#version 330\n in vec3 vertexPosition, vertexNormal; uniform mat4 mvp; out vec3 normal;"
    "void main() { normal = vertexNormal; gl_Position = mvp * vec4(vertexPosition, 1); }";
static const char hill_fragment[] =
    "#version 330\n in vec3 normal; uniform vec3 sun, fog; uniform float density; out vec4 color;"
    "void main() { vec3 grass = vec3(0.24, 0.33, 0.17) * (0.35 + max(dot(normalize(normal), normalize(sun)), 0));"
    "  color = vec4(mix(fog, grass, exp(-pow(density / gl_FragCoord.w, 2))), 1); }";

static float heights[CELLS][CELLS];

/* Makes one height map into a model for raylib and a body for Mote. */
static Model make_hills(mote_world *world, const mote_lighting *light) {
    static unsigned char greys[CELLS][CELLS];
    for (int z = 0; z < CELLS; z++) {
        for (int x = 0; x < CELLS; x++) {
            greys[z][x] =
                (unsigned char)(128 + 80 * cos(x * 0.16 - 1.4) * cos(z * 0.14 - 0.4) + 40 * sin(x * 0.07 + z * 0.11));
            heights[z][x] = (float)greys[z][x] / 255 * PEAK;
        }
    }
    mote_world_set_body(world, 0, &(mote_body){.heights = heights[0], CELLS, CELLS, SIDE, SIDE});
    Image map = {greys, CELLS, CELLS, 1, PIXELFORMAT_UNCOMPRESSED_GRAYSCALE};
    Model hills = LoadModelFromMesh(GenMeshHeightmap(map, (Vector3){SIDE, PEAK, SIDE}));
    hills.transform = MatrixTranslate(-SIDE / 2.0F, 0, -SIDE / 2.0F);
    Shader shader = hills.materials[0].shader = LoadShaderFromMemory(hill_vertex, hill_fragment);
    SetShaderValue(shader, GetShaderLocation(shader, "sun"), light->sun_direction, SHADER_UNIFORM_VEC3);
    SetShaderValue(shader, GetShaderLocation(shader, "fog"), light->fog.color, SHADER_UNIFORM_VEC3);
    SetShaderValue(shader, GetShaderLocation(shader, "density"), &light->fog.density, SHADER_UNIFORM_FLOAT);
    return hills;
}

/* Call it between BeginMode3D and EndMode3D, after the solid things. */
static bool draw_particles(mote_gl *renderer, mote_world *world, Camera3D camera, mote_error *error) {
    rlDrawRenderBatchActive(); /* raylib may still be holding back some of its own shapes */
    int width = GetRenderWidth(), height = GetRenderHeight();
    mote_world_set_camera(world, &(mote_camera){.position = {camera.position.x, camera.position.y, camera.position.z},
                                                .target = {camera.target.x, camera.target.y, camera.target.z},
                                                .fov = camera.fovy,
                                                .aspect = (float)width / (float)height});
    float16 view = MatrixToFloatV(rlGetMatrixModelview()), projection = MatrixToFloatV(rlGetMatrixProjection());
    return mote_gl_draw_world(renderer, world, NULL, &(mote_gl_target){width, height, view.v, projection.v}, error) ==
           MOTE_OK;
}

static bool play(mote_gl *renderer, mote_world *world, mote_effect *effect, const char *picture, mote_error *error) {
    mote_lighting light = mote_daylight(MOTE_AXES_Y_UP);
    light.fog = (mote_fog){{0.44F, 0.48F, 0.56F}, .density = 0.016F};
    mote_world_set_lighting(world, &light);
    Model hills = make_hills(world, &light);
    mote_instance fires[FIRES];
    for (int i = 0; i < FIRES; i++) {
        int x = (int[]){48, 28, 68, 48}[i], z = (int[]){48, 25, 25, 4}[i];
        double place[] = {(x / (CELLS - 1.0) - 0.5) * SIDE, heights[z][x] + 0.2, (z / (CELLS - 1.0) - 0.5) * SIDE};
        fires[i] = mote_play(world, effect, &(mote_play_options){{place[0], place[1], place[2]}});
    }

    Camera3D camera = {{9, 17, 27}, {0, 13, 0}, {0, 1, 0}, 50, CAMERA_PERSPECTIVE};
    bool fine = true, saved = false;
    for (float wind = 1; fine && !saved && !WindowShouldClose(); UpdateCamera(&camera, CAMERA_ORBITAL)) {
        wind += (float)(IsKeyDown(KEY_RIGHT) - IsKeyDown(KEY_LEFT)) * 4 * GetFrameTime();
        for (int i = 0; i < FIRES; i++) mote_set_number(world, fires[i], "wind", wind);
        mote_world_step(world, GetFrameTime());

        BeginDrawing();
        ClearBackground(ColorFromNormalized((Vector4){light.fog.color[0], light.fog.color[1], light.fog.color[2], 1}));
        BeginMode3D(camera);
        DrawModel(hills, Vector3Zero(), 1, WHITE);
        fine = draw_particles(renderer, world, camera, error);
        EndMode3D();
        DrawRectangle(10, 10, 300, 40, Fade(BLACK, 0.6F));
        DrawText(TextFormat("%d particles, wind %.1f", mote_world_stats(world).particles, wind), 20, 20, 20, WHITE);
        if (picture) {
            rlDrawRenderBatchActive();
            Image screen = LoadImageFromScreen();
            fine &= saved = ExportImage(screen, picture);
            UnloadImage(screen);
        }
        EndDrawing();
    }
    UnloadShader(hills.materials[0].shader);
    UnloadModel(hills);
    return fine;
}

int main(int count, char **words) {
    SetConfigFlags(FLAG_VSYNC_HINT | FLAG_WINDOW_RESIZABLE);
    InitWindow(800, 450, "Mote in raylib");
    if (!IsWindowReady()) return 1;
    mote_error error = {0};
    mote_gl *renderer = mote_gl_create(rlGetProcAddress, NULL, &error);
    mote_world *world = renderer ? mote_world_create(NULL, &error) : NULL;
    mote_effect *effect = world ? mote_effect_parse(fire, NULL, &error) : NULL;
    bool done = effect && mote_gl_prepare(renderer, effect, &error) == MOTE_OK &&
                play(renderer, world, effect, count > 1 ? words[1] : NULL, &error);
    if (error.status != MOTE_OK) TraceLog(LOG_ERROR, "%s", error.message);

    mote_effect_release(effect);
    mote_world_destroy(world);
    mote_gl_destroy(renderer); /* while the window's context is still there */
    CloseWindow();
    return done ? 0 : 1;
}
