// Drops too many to trace: each is a ball that refracts and mirrors the bare room.

import package::bench::tables::FIRST_SPRITE;
import package::bench::scene::{bench, capsule_start, capsule_tint};
import package::common::quad::clip_position;
import package::bench::medium::transmittance;
import package::bench::room::environment;
import package::bench::vessel::WATER;
import package::bench::wall::{fresnel, refracted_cosine};
import package::common::display::{encode_srgb, tone_map};

struct Corner {
    @builtin(position) position: vec4f,
    // The place on the drop, where 1 is its edge, and the share of its radius that a pixel is.
    @location(0) place: vec3f,
    @location(1) @interpolate(flat, either) ball: vec4f,
    @location(2) @interpolate(flat, either) tint: f32,
}

@vertex
fn corner(@builtin(vertex_index) vertex: u32) -> Corner {
    let index = FIRST_SPRITE + i32(vertex / 3u);
    let ball = capsule_start(index);
    let camera = bench.camera;
    let offset = ball.xyz - camera.eye;
    let forward = normalize(cross(camera.right, camera.down));
    let depth = max(dot(offset, forward), 1e-3);
    let from_corner = offset / depth - camera.corner;
    let centre = vec2f(dot(from_corner, camera.right), dot(from_corner, camera.down)) / (camera.pixel_angle * camera.pixel_angle);
    let pixels = ball.w / (depth * camera.pixel_angle);
    let angle = 2.0944 * f32(vertex % 3u);
    let place = select(0.0, 2.0 + 2.0 / pixels, depth > 5.0) * vec2f(cos(angle), sin(angle));
    return Corner(clip_position((centre + place * pixels) / camera.size), vec3f(place, 1.0 / pixels), ball, capsule_tint(index));
}

@fragment
fn drop_sprite(corner: Corner) -> @location(0) vec4f {
    let direction = normalize(corner.ball.xyz - bench.camera.eye);
    let across = normalize(bench.camera.right);
    let place = corner.place.xy / max(length(corner.place.xy), 1.0);
    let cos_in = sqrt(max(1.0 - dot(place, place), 0.01));
    let normal = place.x * across + place.y * cross(direction, across) - cos_in * direction;
    let cos_out = refracted_cosine(1.0 / WATER, cos_in);
    // A ball bends a ray as much going out as coming in.
    let within = refract(direction, normalize(normal), 1.0 / WATER);
    let onward = normalize(2.0 * dot(direction, within) * within - direction);
    let blur = vec2f(corner.place.z);
    let through = environment(corner.ball.xyz, onward, 0.7 * blur) * transmittance(corner.tint, 2.0 * corner.ball.w * cos_out);
    let mirrored = environment(corner.ball.xyz, reflect(direction, normal), 2.0 * blur);
    let radiance = mix(through, mirrored, fresnel(1.0 / WATER, cos_in, cos_out));
    let coverage = saturate((1.0 - length(corner.place.xy)) / corner.place.z + 0.5);
    return vec4f(encode_srgb(tone_map(bench.camera.exposure * radiance)), 1.0) * coverage;
}
