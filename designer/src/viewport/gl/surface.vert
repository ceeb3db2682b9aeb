layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colour;
layout(location = 4) in vec4 finish;
layout(location = 5) in vec4 row_x;
layout(location = 6) in vec4 row_y;
layout(location = 7) in vec4 row_z;
layout(location = 8) in vec4 tint;
layout(location = 9) in float swing;

uniform mat4 view_projection;
uniform vec4 cut;
uniform float haze;
uniform vec4 ink;

// A model's emission is drawn over its surface by another program, at exactly the same depth.
invariant gl_Position;

// Without PER_PIXEL all lighting is done here, because pixels are what a software renderer is slow at.
out vec4 v_colour;
#if defined(TEXTURED)
out vec2 v_uv;
flat out float v_layer;
#elif defined(MEAN)
uniform sampler2DArray page;
#endif
#ifdef PER_PIXEL
out vec3 v_world;
out vec3 v_normal;
// Glow, gloss, metal and clear glass.
flat out vec4 v_finish;
#elif defined(SHADOWED)
out vec3 v_sunlit;
#endif
#ifdef SHADOWED
uniform mat4 sun_view_projection;
uniform float shadow_texel;
uniform float eaves;
out vec3 v_from_sun;
#endif
#ifdef GL_ES
out float v_kept;
#endif

void main() {
    vec4 local = vec4(position, 1.0);
    vec4 base = colour * tint;
#ifdef FIGURE
    // A leg swings with the sine of the stride, and bends while it is being brought forward.
    float walking = step(0.5, swing), side = sign(uv.x), bend = max(cos(swing) * side, 0.0) * walking;
    local.x += uv.x * sin(swing) * walking + uv.y * bend;
    local.z += finish.y * bend - 0.02 * sin(swing) * sin(swing) * walking * min(position.z, 1.0);
    // A person's alpha says which parts take the tint.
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
    v_layer = finish.x * 255.0;
#elif defined(MEAN)
    base *= textureLod(page, vec3(0.5, 0.5, finish.x * 255.0), 16.0);
#endif

    vec3 n = normalize(vec3(dot(row_x.xyz, normal.xyz), dot(row_y.xyz, normal.xyz), dot(row_z.xyz, normal.xyz)));
#ifdef FIGURE
    // The even light of a room would leave a rounded figure flat.
    base.rgb *= 0.76 + 0.22 * abs(dot(n, normalize(eye - world))) + 0.1 * n.z;
#endif
#ifdef SHADOWED
    // At night whatever has a roof over it is lit, so a facade must be tested from beyond its eaves.
    vec3 tested = world + (n * 1.6 + towards_sun) * shadow_texel + vec3(n.xy * eaves, 0.0);
    v_from_sun = (sun_view_projection * vec4(tested, 1.0)).xyz * 0.5 + 0.5;
#endif

#if defined(INKED)
    v_colour = ink;
#elif defined(GHOST)
    v_colour = tint;
#elif defined(PER_PIXEL)
    v_colour = base;
    v_world = world;
    v_normal = n;
    v_finish = vec4(normal.w, finish.yzw);
#else
    vec3 shade = light_in_shade(n);
    vec3 sunlit = base.rgb * light_in_the_open(n) * (1.0 - normal.w);
#if defined(SHINY) || defined(GLAZED)
    vec3 sight = normalize(world - eye);
    vec3 reflected = generic_surroundings(reflect(sight, n));
#endif
#ifdef SHINY
    shade = mix(shade, vec3(dot(reflected, vec3(0.36))), mirror_share(finish.y, finish.z) * 0.8);
#endif
    v_colour = vec4(base.rgb * mix(shade, vec3(1.0), normal.w), base.a);
#ifdef HAZY
    float clarity = exp2(min(haze - distance(world.xy, eye.xy), 0.0) / (3.0 * haze));
    v_colour.rgb = mix(horizon, v_colour.rgb, clarity);
    sunlit *= clarity;
#endif
#ifdef SHADOWED
    v_sunlit = sunlit;
#else
    v_colour.rgb += sunlit;
#endif
#ifdef GLAZED
    v_colour = mix(glazed(v_colour, reflected, sight, n, finish.w, distance(world, eye)), v_colour, normal.w);
#endif
#endif
}
