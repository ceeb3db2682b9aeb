layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colour;
layout(location = 4) in float layer;
layout(location = 5) in vec4 row_x;
layout(location = 6) in vec4 row_y;
layout(location = 7) in vec4 row_z;
layout(location = 8) in vec4 tint;
layout(location = 9) in float swing;

uniform mat4 view_projection;
uniform vec4 cut;
uniform vec3 eye;
uniform vec3 towards_sun;
uniform vec3 sun;
uniform vec3 ambient;
uniform vec3 horizon;
uniform float haze;
uniform vec4 ink;

// A model's emission is drawn over its surface by another program, at exactly the same depth.
invariant gl_Position;

// All lighting is done here: in a software renderer the pixels are what costs.
out vec4 v_colour;
#if defined(TEXTURED)
out vec2 v_uv;
flat out float v_layer;
#elif defined(MEAN)
uniform sampler2DArray page;
#endif
#ifdef SHADOWED
uniform mat4 sun_view_projection;
uniform float shadow_texel;
out vec3 v_sunlit;
out vec3 v_from_sun;
#endif
#ifdef GL_ES
out float v_kept;
#endif

void main() {
    vec4 local = vec4(position, 1.0);
    vec4 base = colour * tint;
#ifdef FIGURE
    local.x += layer * swing;
    // A figure's alpha says which parts are clothed in the tint.
    base = vec4(mix(colour.rgb, base.rgb, colour.a), 1.0);
#endif
    vec3 world = vec3(dot(row_x, local), dot(row_y, local), dot(row_z, local));
    gl_Position = view_projection * vec4(world, 1.0);
#ifdef GL_ES
    v_kept = dot(cut, vec4(world, 1.0));
#else
    gl_ClipDistance[0] = dot(cut, vec4(world, 1.0));
#endif

#if defined(TEXTURED)
    v_uv = uv;
    v_layer = layer;
#elif defined(MEAN)
    base *= textureLod(page, vec3(0.5, 0.5, layer), 16.0);
#endif

    vec3 n = normalize(vec3(dot(row_x.xyz, normal.xyz), dot(row_y.xyz, normal.xyz), dot(row_z.xyz, normal.xyz)));
    vec3 sky = ambient * (0.94 + 0.05 * abs(n.z) + 0.01 * n.z + 0.07 * dot(n.xy, vec2(0.35, -0.94)));
    vec3 shaded = base.rgb * mix(sky, vec3(1.0), normal.w);
    vec3 sunlit = base.rgb * sun * sqrt(max(dot(n, towards_sun), 0.0)) * (1.0 - normal.w);
#ifdef GLAZED
    // Glass mirrors more of the sky the more it is seen edge on, and the higher up it is.
    vec3 sight = normalize(world - eye);
    float grazing = 1.0 - abs(dot(sight, n));
    float mirror = (0.12 + 0.6 * grazing * grazing * grazing) * (1.0 - normal.w) * step(base.a, 0.99);
    vec3 mirrored = mix(horizon, vec3(0.42, 0.62, 0.86), clamp(0.45 + 1.6 * sight.z, 0.0, 1.0));
    shaded = mix(shaded, mirrored, mirror);
    sunlit *= 1.0 - mirror;
    base.a = mix(base.a, 1.0, mirror);
#endif
#ifdef HAZY
    float clarity = exp2(min(haze - distance(world.xy, eye.xy), 0.0) / (3.0 * haze));
    shaded = mix(horizon, shaded, clarity);
    sunlit *= clarity;
#endif

#if defined(INKED)
    v_colour = ink;
#elif defined(GHOST)
    v_colour = tint;
#elif defined(SHADOWED)
    v_colour = vec4(shaded, base.a);
    v_sunlit = sunlit;
    v_from_sun = (sun_view_projection * vec4(world + (n * 1.6 + towards_sun) * shadow_texel, 1.0)).xyz * 0.5 + 0.5;
#else
    v_colour = vec4(shaded + sunlit, base.a);
#endif
}
