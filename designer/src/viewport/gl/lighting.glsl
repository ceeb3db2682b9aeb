// Shared by the surface shaders: the vertex shader uses it on the cheap path, and the fragment shader with PER_PIXEL.
uniform vec3 eye;
uniform vec3 towards_sun;
uniform vec3 sun;
uniform vec3 ambient;
uniform vec3 unshaded;
uniform vec3 horizon;
uniform vec3 zenith;
uniform float indoors;

vec3 light_in_shade(vec3 n) {
    return ambient * (0.94 + 0.05 * abs(n.z) + 0.01 * n.z + 0.07 * dot(n.xy, vec2(0.35, -0.94)));
}

// What is added to that outside the shadows.
vec3 light_in_the_open(vec3 n) {
    return sun * sqrt(max(dot(n, towards_sun), 0.0)) + unshaded;
}

// What a mirror shows when the real surroundings are not known: the sky, or a room with a few bright windows.
vec3 generic_surroundings(vec3 r) {
    vec3 outside = mix(horizon, zenith, clamp(0.3 + 1.1 * r.z, 0.0, 0.72)) * mix(0.72, 1.0, smoothstep(-0.5, 0.0, r.z));
    float windows = sin(r.x * 5.0 + 0.6) * cos(r.y * 4.0 + 0.4);
    return mix(outside, ambient * (0.84 + 0.22 * r.z + 0.16 * windows), indoors);
}

// The share of a metal's colour that is reflection.
float mirror_share(float gloss, float metal) {
    return metal * (0.45 + 0.55 * gloss);
}

// Mixes a translucent surface's own colour with its reflection. `clear` is 1 for window glass, which keeps
// its tint from afar, where it gives a facade its form, but not from indoors, where many panes would add up to fog.
vec4 glazed(vec4 own, vec3 reflected, vec3 sight, vec3 n, float clear, float distance_away) {
    // At night the rooms are brighter than the sky, so there is little to reflect.
    float night = 1.0 - smoothstep(0.2, 0.6, zenith.b);
    float clarity = clear * max(max(indoors, 0.9 * night), 0.6 - distance_away / 60.0);
    float grazing = 1.0 - abs(dot(sight, n));
    float cubed = grazing * grazing * grazing;
#ifdef PER_PIXEL
    float clear_mirror = 0.012 + 0.4 * cubed * grazing * grazing;
#else
    // A large pane's corners are seen edge on even when its middle is not, so the vertices would mislead.
    float clear_mirror = 0.012;
#endif
    float mirror = mix(0.12 + 0.6 * cubed, clear_mirror, clarity) * step(own.a, 0.99);
    float tint = own.a * (1.0 - 0.99 * clarity) * (1.0 - mirror);
    return vec4((own.rgb * tint + reflected * mirror) / max(tint + mirror, 1e-4), tint + mirror);
}
