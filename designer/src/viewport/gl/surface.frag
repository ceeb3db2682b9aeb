in vec4 v_colour;
#ifdef TEXTURED
uniform sampler2DArray page;
in vec2 v_uv;
flat in float v_layer;
#endif
#ifdef SHADOWED
uniform highp sampler2DShadow shadow_map;
in vec3 v_sunlit;
in vec3 v_from_sun;
#endif
#ifdef GL_ES
in float v_kept;
#endif
out vec4 pixel;

void main() {
#ifdef GL_ES
    if (v_kept < 0.0) discard;
#endif
    pixel = v_colour;
#ifdef SHADOWED
    vec3 at = vec3(v_from_sun.xy, min(v_from_sun.z, 1.0));
#ifdef SOFT
    vec3 step = vec3(vec2(0.9, 0.4) / vec2(textureSize(shadow_map, 0)), 0.0);
    vec3 turned = vec3(-step.y, step.x, 0.0);
    float lit = 0.25 * (texture(shadow_map, at + step) + texture(shadow_map, at - step)
        + texture(shadow_map, at + turned) + texture(shadow_map, at - turned));
#else
    float lit = texture(shadow_map, at);
#endif
    pixel.rgb += v_sunlit * lit;
#endif
#ifdef TEXTURED
    pixel *= texture(page, vec3(v_uv, v_layer));
#endif
#ifdef CUTOUT
    if (pixel.a < 0.4) discard;
#endif
}
