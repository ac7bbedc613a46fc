// What is known of a pixel, and how it reads a texture. src/program/shader.h has the rules.

#if MOTE_SHADED
struct pixel {
    vec2 uv, footprint;
    vec4 color;
    vec3 cells, point, normal, right, up;
};

struct shaded {
    vec3 color;
    float opacity, cover;
    vec2 shift;
    float intensity;
};

// A host that has shadows sets this before it calls mote_shade.
float mote_sunlight = 1.0;
#endif

// Where to read an array texture, and then at which mipmap level. The level is chosen here, not by the GPU, so that every
// renderer takes the same. `squares` is the footprint squared.
vec4 place_texel(vec4 sheet, vec2 uv, vec2 squares, float cell) {
    vec2 texels = squares * (sheet.xy * sheet.xy);
    float level = min(floor(0.5 * log2(max(max(texels.x, texels.y), 1.0)) + 0.5), sheet.w);
#if !MOTE_PLAIN
    float stacked = abs(sheet.z);
    if (stacked > 1.0) {
        float shrink = exp2(-level), height = max(floor(sheet.y * shrink + 0.001), 1.0);
        float pitch = exp2(max(ceil(log2(sheet.y - 0.5)), 0.0)) * shrink;
        float layer = floor((cell + 0.5) / stacked), slot = floor(cell + 0.5) - layer * stacked;
        float down = clamp((sheet.z < 0.0 ? fract(uv.y) : uv.y) * height, 0.5, height - 0.5) / pitch;
        return vec4(uv.x, (slot + down) / stacked, layer, level);
    }
#endif
    return vec4(uv, cell, level);
}

vec4 find_texel(vec4 sheet, vec2 uv, vec2 footprint, float cell) {
    return place_texel(sheet, uv, footprint * footprint, floor(cell));
}

vec2 squared_footprint(vec2 uv) {
    vec2 across = dFdx(uv), down = dFdy(uv);
    return across * across + down * down;
}

#if MOTE_SHADED
pixel find_pixel(vec2 uv) {
    pixel here;
    here.uv = uv;
    here.footprint = sqrt(squared_footprint(uv));
    here.color = clamp(v_color, vec4(0.0), vec4(1.0));
    here.cells = vec3(floor(v_cells.xy + 0.5), v_cells.z);
    here.point = v_point.xyz;
#if MOTE_MESHES || MOTE_STRIPS
    // The triangle's own axes follow from how its place and its uv change across the picture.
    vec3 across = dFdx(v_offset), down = dFdy(v_offset);
    vec2 uv_across = dFdx(uv), uv_down = dFdy(uv);
    float turn = uv_across.x * uv_down.y < uv_down.x * uv_across.y ? -1.0 : 1.0;
    float size = max(length(across) + length(down), 1e-30), reach = max(length(uv_across) + length(uv_down), 1e-30);
    here.right = (across * uv_down.y - down * uv_across.y) / size * (turn / reach);
    here.up = (across * uv_down.x - down * uv_across.x) / size * (turn / reach);
    here.normal = facing_camera(cross(across / size, down / size), v_offset);
#else
    here.right = v_right;
    here.up = v_up;
    here.normal = v_normal;
#endif
#if MOTE_MESHES
    here.normal = dot(v_normal, here.normal) < 0.0 ? -v_normal : v_normal;
#endif
    return here;
}
#endif
