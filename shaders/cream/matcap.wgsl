// The root of what each normal mirrors of the studio.

import package::cream::look::{key_light, look};

// A rounded rectangle of light round `centre`, as seen in a mirror that blurs it by `blur`.
fn panel(mirror: vec3f, centre: vec3f, half_size: vec2f, blur: f32) -> f32 {
    let right = normalize(cross(centre, vec3f(0.0, 0.0, 1.0)));
    let at = vec2f(dot(mirror, right), dot(mirror, cross(right, centre))) * 2.0 / (1.001 + dot(mirror, centre));
    let outside = length(max(abs(at) - half_size + 0.14, vec2f(0.0))) - 0.14;
    return (1.0 - smoothstep(-blur, blur, outside)) * saturate(0.85 - 0.9 * at.y);
}

// A softbox, its glow, and a faint card on the other side.
fn studio(mirror: vec3f, key: vec3f, blur: f32) -> f32 {
    let softbox = panel(mirror, key, vec2f(0.5, 0.2), blur) * mix(0.3, 1.05, look.gloss);
    let glow = 0.09 * pow(saturate(dot(mirror, key) * 0.5 + 0.5), 16.0);
    let fill = normalize(vec3f(mat2x2f(-0.7, 0.7, -0.7, -0.7) * look.to_light, 0.45));
    return softbox + glow + panel(mirror, fill, vec2f(0.6, 0.2), blur + 0.06) * 0.14 * look.gloss;
}

@fragment
fn matcap(@location(0) uv: vec2f) -> @location(0) vec4f {
    let lean = 2.0 * uv - 1.0;
    let normal = normalize(vec3f(lean, sqrt(max(1.0 - dot(lean, lean), 1e-4))));
    let mirror = 2.0 * normal.z * normal - vec3f(0.0, 0.0, 1.0);
    let blur = mix(0.6, 0.04, sqrt(look.gloss));
    let mirrored = studio(mirror, key_light(), blur);
    let grazing = 0.07 * pow(1.0 - normal.z, 3.0);
    return vec4f(sqrt(saturate(mirrored + grazing)));
}
