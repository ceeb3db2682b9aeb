uniform sampler2D source;
uniform highp sampler2D depths;
uniform mat4 projection;
in vec2 v_uv;
out vec4 pixel;

float distance_at(vec2 uv) {
    return projection[3][2] / (textureLod(depths, uv, 0.0).r * 2.0 - 1.0 + projection[2][2]);
}

vec3 point_at(vec2 uv) {
    vec2 slope = (uv * 2.0 - 1.0 + projection[2].xy) / vec2(projection[0][0], projection[1][1]);
    return vec3(slope, -1.0) * distance_at(uv);
}

#if defined(OCCLUSION)
// How open each pixel is to the sky. The samples turn in a 4 by 4 pattern, which BLEND averages out.
void main() {
    vec2 texel = 1.0 / vec2(textureSize(depths, 0));
    vec2 uv = (floor(v_uv / texel - 0.25) + 0.5) * texel;
    vec3 here = point_at(uv);
    vec3 right = point_at(uv + vec2(texel.x, 0.0)) - here, left = here - point_at(uv - vec2(texel.x, 0.0));
    vec3 up = point_at(uv + vec2(0.0, texel.y)) - here, down = here - point_at(uv - vec2(0.0, texel.y));
    vec3 normal = normalize(cross(abs(right.z) < abs(left.z) ? right : left, abs(up.z) < abs(down.z) ? up : down));

    float radius = clamp(-here.z * 0.22, 0.5, 2.0);
    vec2 reach = 0.5 * radius / -here.z * vec2(projection[0][0], projection[1][1]);
    reach *= min(1.0, 90.0 * texel.y / reach.y);
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float turn = float((cell.x * 4 + cell.y) * 7 & 15) / 16.0;
    float hidden = 0.0;
    for (int i = 0; i < 14; i++) {
        float angle = float(i) * 2.4 + turn * 6.283;
        vec2 offset = vec2(cos(angle), sin(angle)) * reach * pow((float(i) + 0.6 + turn * 0.4) / 14.0, 1.4);
        vec2 at = uv + floor(offset / texel + 0.5) * texel;
        // Nothing is known of what lies outside the picture.
        if (at != clamp(at, 0.0, 1.0)) continue;
        vec3 to = point_at(at) - here;
        float far = length(to) + 1e-4;
        hidden += max((dot(to, normal) + here.z * 0.0006) / far - 0.1, 0.0) * clamp(2.0 - far / radius * 1.2, 0.0, 1.0);
    }
    pixel = vec4(vec3(here.z < -3000.0 ? 1.0 : 1.0 - min(hidden * 0.085, 0.5)), 1.0);
}
#elif defined(BLEND)
void main() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0));
    // Between four texels, each look-up weighs them alike.
    vec2 at = floor(v_uv / texel + 0.5) * texel;
    float open = texture(source, at + texel).r + texture(source, at - texel).r
        + texture(source, at + vec2(texel.x, -texel.y)).r + texture(source, at + vec2(-texel.x, texel.y)).r;
    pixel = vec4(mix(vec3(0.03, 0.02, 0.04), vec3(1.0), open * 0.25), 1.0);
}
#else
void main() {
    pixel = vec4(texture(source, v_uv).rgb, 1.0);
}
#endif
