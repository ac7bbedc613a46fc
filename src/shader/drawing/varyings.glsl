// What vertex.glsl hands to fragment.glsl.

varying vec2 v_uv;      // within the cell, from its top left
varying vec2 v_feather; // the width in uv over which each edge fades; 0 for a hard edge
varying vec4 v_color;
varying float v_depth; // units along the view

// This cell, the next, the share of the next, and what the colour is premultiplied by. The first three are the same at
// every vertex, but `flat` would take a slow path on Apple's GPUs.
varying vec4 v_cells;

#if MOTE_SHADED
varying vec4 v_point; // in the records' space; and then the share of its light that a thin side keeps
#if MOTE_MESHES
varying vec3 v_normal;
#endif
#if MOTE_MESHES || MOTE_STRIPS
varying vec3 v_offset; // from the camera: small enough that its change from pixel to pixel is exact
#else
flat varying vec3 v_right;
flat varying vec3 v_up;
flat varying vec3 v_normal;
#endif
#endif

// Of the two sides of a surface at `offset` from the camera, the one that shows. Both vectors are in the records' space.
vec3 facing_camera(vec3 normal, vec3 offset) {
    vec3 forward = -vec3(u_view[0].z, u_view[1].z, u_view[2].z);
    return dot(normal, u_projection[2][3] == 0.0 ? forward : offset) > 0.0 ? -normal : normal;
}
