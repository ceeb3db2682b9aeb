in vec4 v_colour;
#ifdef TEXTURED
uniform sampler2DArray page;
in vec2 v_uv;
flat in float v_layer;
#endif
#ifdef PER_PIXEL
in vec3 v_world;
in vec3 v_normal;
flat in vec4 v_finish;
#elif defined(SHADOWED)
in vec3 v_sunlit;
#endif
#ifdef SHADOWED
uniform highp sampler2DShadow shadow_map;
in vec3 v_from_sun;
#endif
#ifdef GL_ES
in float v_kept;
#endif
out vec4 pixel;

// From 0 in shadow to 1 in the sun.
float sunshine() {
#ifdef SHADOWED
    vec3 at = vec3(v_from_sun.xy, min(v_from_sun.z, 1.0));
#ifdef SOFT
    vec3 step = vec3(vec2(0.9, 0.4) / vec2(textureSize(shadow_map, 0)), 0.0);
    vec3 turned = vec3(-step.y, step.x, 0.0);
    return 0.25 * (texture(shadow_map, at + step) + texture(shadow_map, at - step)
        + texture(shadow_map, at + turned) + texture(shadow_map, at - turned));
#else
    return texture(shadow_map, at);
#endif
#else
    return 1.0;
#endif
}

#ifdef PER_PIXEL
// The highlight of a light that lies `along` from the mirror direction, as a cosine.
float highlight(float along, float gloss) {
    return exp2((along - 1.0) * exp2(1.0 + 9.0 * gloss));
}

#ifdef LAMPS
uniform int lamp_count;
// For each lamp: its centre and its room's floor, its half size and its room's ceiling, its facing, and its light.
uniform vec4 lamps[MOST_LAMPS * 4];
// A row for each lamp, of the distance to the walls in each direction.
uniform sampler2D lamp_walls;

// Sums the lamps' diffuse light and their highlights.
void add_lamps(vec3 n, vec3 mirrored, float gloss, out vec3 diffuse, out vec3 highlights) {
    diffuse = highlights = vec3(0.0);
    for (int i = 0; i < lamp_count; i++) {
        vec4 centre = lamps[i * 4], size = lamps[i * 4 + 1], facing = lamps[i * 4 + 2];
        vec3 offset = v_world - centre.xyz;
        vec3 to_lamp = clamp(offset, -0.8 * size.xyz, 0.8 * size.xyz) - offset;
        float squared = dot(to_lamp, to_lamp) + 1e-4;
        float reach = max(1.0 - squared / (LAMP_REACH * LAMP_REACH), 0.0);

        // Measuring a little in front of the surface keeps a wall from shading itself.
        vec2 plan = offset.xy + n.xy * 0.25 + 1e-5;
        vec2 ray = vec2(atan(plan.y, plan.x) / 6.28319 + 0.5, (float(i) + 0.5) / float(MOST_LAMPS));
        float wall = textureLod(lamp_walls, ray, 0.0).r * 2.0 * LAMP_REACH;
        float inside = clamp((wall * 1.02 + 0.22 - length(plan)) * 6.0, 0.0, 1.0)
            * step(centre.w, v_world.z) * step(v_world.z, size.w);

        vec3 l = to_lamp * inversesqrt(squared);
        vec3 light = lamps[i * 4 + 3].rgb * reach * reach * inside;
        float beam = max(1.0 - facing.w - 1.5 * dot(facing.xyz, l), 0.0);
        // The second term stands for light that has bounced round the room.
        diffuse += light * (beam * max(dot(n, l) * 0.9 + 0.1, 0.0) / (squared + 0.9) + 0.2 / (squared + 7.0));
#ifdef SHINY
        highlights += light * beam * highlight(dot(mirrored, l), gloss) / (squared * 0.25 + 3.0);
#endif
    }
}
#endif

#ifdef REFLECTING
// The surroundings as seen from the eye.
uniform samplerCube surroundings;
uniform highp samplerCube surrounding_depths;
// The plane of the largest mirror, and its exact image, which is flipped left to right.
uniform vec4 mirror;
uniform sampler2D mirror_image;

// How far a point lies behind what the eye sees in its direction.
float depth_behind(vec3 from_eye) {
    float seen = CUBE_NEAR / max(1.0 - textureLod(surrounding_depths, from_eye, 0.0).r, 1e-6);
    return max(max(abs(from_eye.x), abs(from_eye.y)), abs(from_eye.z)) - seen * 1.015;
}

// Follows a reflected ray to the first thing in its way, and returns that point's direction from the eye.
vec3 trace(vec3 start, vec3 r) {
    float before = 0.0, along = 0.06;
    bool was_behind = false;
    for (int i = 0; i < 20; i++) {
        bool is_behind = depth_behind(start + r * along) > 0.0;
        if (is_behind && !was_behind) {
            float near = before, far = along;
            for (int j = 0; j < 6; j++) {
                float middle = 0.5 * (near + far);
                if (depth_behind(start + r * middle) > 0.0) far = middle; else near = middle;
            }
            // If it is still well behind, the ray has only passed out of the eye's sight, and hit nothing.
            if (depth_behind(start + r * far) < 0.08 + 0.02 * far) return start + r * far;
        }
        was_behind = is_behind;
        before = along;
        along = along * 1.33 + 0.04;
    }
    return start + r * along;
}
#endif

vec3 reflection(vec3 r, vec3 n, float gloss) {
#ifdef REFLECTING
    vec3 start = v_world - eye;
    vec3 direction = start + r * (1.5 + 1.5 * length(start));
#ifndef GLAZED
    if (gloss > 0.99 && dot(n, mirror.xyz) > 0.999 && abs(dot(mirror, vec4(v_world, 1.0))) < 0.01) {
        return texelFetch(mirror_image, ivec2(textureSize(mirror_image, 0).x - 1 - int(gl_FragCoord.x), gl_FragCoord.y), 0).rgb;
    }
    // A blurred reflection does not show where the ray really lands.
    if (gloss > (n.z > 0.9 ? 0.6 : 0.85)) direction = trace(start + n * (0.01 + 0.004 * length(start)), r);
#endif
    return textureLod(surroundings, direction, min((1.0 - gloss) * 15.0, 5.0)).rgb;
#else
    return generic_surroundings(r);
#endif
}

vec4 shade(vec4 albedo) {
    float glow = v_finish.x, gloss = v_finish.y, metal = v_finish.z, sunny = sunshine();
    vec3 n = normalize(v_normal), sight = normalize(v_world - eye), r = reflect(sight, n);
    vec3 light = light_in_shade(n) + light_in_the_open(n) * sunny;
    vec3 highlights = sun * sunny * highlight(dot(r, towards_sun), gloss) * 1.6;
#ifdef LAMPS
    vec3 diffuse, glints;
    add_lamps(n, r, gloss, diffuse, glints);
    // However many lamps there are, their light levels off, as it does to an eye that has adapted.
    float brightness = max(max(diffuse.r, diffuse.g), diffuse.b) + 1e-5;
    light += max(1.16 - light.g, 0.0) * diffuse / brightness * (1.0 - exp(-brightness));
    highlights += glints;
#endif
    vec4 result = vec4(albedo.rgb * light, albedo.a);
#if defined(GLAZED)
    result = glazed(result, reflection(r, n, 0.95), sight, n, v_finish.w, distance(v_world, eye));
#elif defined(SHINY)
    vec3 reflected = reflection(r, n, gloss);
    float grazing = pow(1.0 - abs(dot(sight, n)), 4.0);
    // Colours are mixed as they are displayed, which flattens a tinted reflection, so its contrast is restored.
    vec3 tinted = albedo.rgb * mix(0.14 + reflected * (0.45 + reflected * 0.8), reflected, gloss * gloss * gloss * gloss);
    result.rgb = mix(result.rgb, tinted, mirror_share(gloss, metal));
    result.rgb = mix(result.rgb, reflected, gloss * gloss * mix(0.1 * (1.0 - metal), 0.7, grazing));
    result.rgb += min(highlights, 1.0) * gloss * mix(vec3(0.3), albedo.rgb * (1.0 - gloss * gloss) * 1.8, metal);
#endif
    // A lamp must outshine the ceiling that it lights.
    return mix(result, vec4(albedo.rgb * 1.12, albedo.a), glow);
}
#endif

void main() {
#ifdef GL_ES
    if (v_kept < 0.0) discard;
#endif
    pixel = v_colour;
#if defined(SHADOWED) && !defined(PER_PIXEL)
    pixel.rgb += v_sunlit * sunshine();
#endif
#ifdef TEXTURED
    pixel *= texture(page, vec3(v_uv, v_layer));
#endif
#ifdef CUTOUT
    if (pixel.a < 0.4) discard;
#endif
#ifdef PER_PIXEL
    pixel = shade(pixel);
#endif
}
