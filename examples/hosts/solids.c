#include "solids.h"

#include <math.h>

enum { STONES = 7 };

/* Box 0 is the ground, and the others stand in a ring. A cube is one strip of 14 vertices, whose bits are these. */
static const char vertex_text[] =
    "#version 330 core\n"
    "uniform mat4 view, projection;\n"
    "uniform float stones;\n"
    "out vec3 place;\n"
    "void main() {\n"
    "    vec3 corner = vec3(ivec3(0x287A, 0x02AF, 0x31E3) >> gl_VertexID & 1) - vec3(0.5, 0, 0.5);\n"
    "    float turn = radians(360) * gl_InstanceID / stones, height = 2 + 0.3 * (gl_InstanceID * 2 % 5);\n"
    "    place = corner * vec3(0.4, height, 0.4) + vec3(0, 0, 3);\n"
    "    place.xz = mat2(cos(turn), -sin(turn), sin(turn), cos(turn)) * place.xz;\n"
    "    if (gl_InstanceID == 0) place = corner * vec3(80, -1, 80);\n"
    "    gl_Position = projection * view * vec4(place, 1);\n"
    "}\n";

static const char fragment_text[] =
    "#version 330 core\n"
    "in vec3 place;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(place), dFdy(place))), to_fire = vec3(0, 1, 0) - place;\n"
    "    vec3 moonlight = vec3(0.13, 0.17, 0.26) * (0.9 + 0.7 * normal.y + 0.25 * normal.x);\n"
    "    float firelight = max(dot(normal, normalize(to_fire)), 0) / (1 + 0.15 * dot(to_fire, to_fire));\n"
    "    vec3 lit = moonlight + vec3(0.9, 0.42, 0.1) * firelight;\n"
    "    color = vec4(mix(lit, vec3(0.04, 0.06, 0.11), smoothstep(3, 22, length(place))), 1);\n"
    "}\n";

game_camera walk_round(float angle, float aspect) {
    const float distance = 9, height = 1.7f, fov = 40, nearest = 0.1f, farthest = 100;
    float s = sinf(angle), c = cosf(angle), zoom = 1 / tanf(fov * 3.14159265f / 360), range = nearest - farthest;
    return (game_camera){
        .eye = {distance * s, height, distance * c},
        .target = {0, height, 0},
        .fov = fov,
        .aspect = aspect,
        .view = {c, 0, s, 0, 0, 1, 0, 0, -s, 0, c, 0, 0, -height, -distance, 1},
        .projection = {zoom / aspect, [5] = zoom, [10] = (farthest + nearest) / range, [11] = -1,
                       [14] = 2 * farthest * nearest / range},
    };
}

static void attach(GLuint program, GLenum stage, const char *text) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

solids make_solids(void) {
    solids scene = {glCreateProgram()};
    attach(scene.program, GL_VERTEX_SHADER, vertex_text);
    attach(scene.program, GL_FRAGMENT_SHADER, fragment_text);
    glLinkProgram(scene.program);
    glGenVertexArrays(1, &scene.vertex_array);
    return scene;
}

void draw_solids(solids scene, const game_camera *camera) {
    glClearColor(0.04f, 0.06f, 0.11f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(scene.program);
    glUniformMatrix4fv(glGetUniformLocation(scene.program, "view"), 1, GL_FALSE, camera->view);
    glUniformMatrix4fv(glGetUniformLocation(scene.program, "projection"), 1, GL_FALSE, camera->projection);
    glUniform1f(glGetUniformLocation(scene.program, "stones"), STONES);
    glBindVertexArray(scene.vertex_array);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 14, 1 + STONES);
}
