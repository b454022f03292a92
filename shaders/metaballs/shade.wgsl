// A translucent liquid under a clear coat, in a studio: a softbox, a back light and a faint fill.

import package::metaballs::blobs::blobs;
import package::metaballs::neighbours::{KEY, Spot, neighbours};

const KEY_RIGHT = vec3f(0.7371, 0.0, -0.6758);
const KEY_UP = vec3f(-0.4881, 0.6916, -0.5324);
const BACK = vec3f(-0.62, -0.45, -0.64);
const FILL = vec3f(-0.86, 0.32, 0.40);

// Whether the blobs are at all clear.
override GLASS = false;

// From 0 to 1 as `inside` goes from -1 to 1.
fn edge(inside: f32) -> f32 {
    let share = saturate(0.5 + 0.5 * inside);
    return share * share * (3.0 - 2.0 * share);
}

// The encoded colour of a surface at `depth` along `ray`. Its normal turns by `turn` in a pixel.
// `behind` is the squared colour that comes through it, where it is glass.
fn shade(ray: vec3f, depth: f32, normal: vec3f, turn: f32, behind: vec3f) -> vec3f {
    let facing = -dot(normal, ray);
    let mirror = ray + 2.0 * facing * normal;
    let near = neighbours(Spot(ray, depth, normal, facing));
    let wet = blobs.finish.x;
    let metal = blobs.finish.y;
    let paleness = blobs.finish.z;
    let blurs = vec2f(0.28 - 0.25 * wet, 0.7 * turn);
    let sharpness = inverseSqrt(dot(blurs, blurs));
    let open = 1.0 / (1.0 + near.occlusion * (1.1 + 2.6 * near.occlusion));
    let sunlit = 1.0 / (1.0 + 2.5 * near.shadow);
    let clear = edge((0.42 - near.mirrored) / (0.22 + 0.4 * turn));

    let to_key = dot(normal, KEY);
    let wrapped = 0.5 + 0.5 * to_key;
    let diffuse = min(1.15 * wrapped * wrapped * mix(1.0, wrapped, wet) * (0.3 + 0.7 * sunlit) * open + 0.02, 1.0);
    // Light scatters just under the highlight, and gathers again on the far side, as in a drop.
    let keyed = dot(mirror, KEY);
    let halo = max(keyed * 1.6 - 0.6, 0.0);
    let gathered = saturate(0.5 - to_key) * open;
    let glow = 0.35 * halo * halo * halo * sunlit + 2.2 * gathered * gathered * facing;

    // The room is the page, with a window on the left and a bright ceiling.
    let window = edge((dot(mirror, FILL) - 0.8) * sharpness / 0.6) * saturate(0.12 + 1.1 * mirror.y);
    let height = mirror.y + 0.3 * mirror.x;
    let ceiling = edge((height - 0.12) * sharpness) * (0.2 + 0.6 * height * height);
    let floor = metal * max(-0.2 - height, 0.0) * 0.6;
    let lamps = 1.3 * window + 0.8 * ceiling + floor;
    let grazing = 1.0 - facing;
    let fresnel = grazing * grazing * grazing;
    let page = blobs.page.base + blobs.page.change * max(1.0 - paleness, grazing * grazing);
    // A mirrored blob shows the side that faces back along the ray, and is palest at its outline.
    let lit = saturate(0.3 - 0.45 * keyed + 0.4 * clear);
    let image = (2.6 * lit * lit + 0.3 + 0.9 * paleness) * (0.35 + 0.65 * open);

    // The shares of each colour are found first, since there are three channels to every sum.
    let coat = wet * mix(0.08 + 0.5 * fresnel, 0.75, metal);
    let room = coat * clear;
    let through = (1.0 - coat) * (1.0 - 0.75 * metal);
    let matt = through * (1.0 - 0.25 * wet);
    var color = (blobs.shadow.base + blobs.shadow.change * open) * (matt - matt * diffuse)
        + blobs.body.rgb * (matt * diffuse + through * glow * wet)
        + blobs.vivid.rgb * ((coat - room) * image + 3.2 * room * lamps)
        + (page + 0.06 * lamps) * room;
    var rim = 1.0;
    if GLASS {
        let mirrored = 0.04 + 0.75 * fresnel;
        let surroundings = mix(page, 0.35 * blobs.body.rgb, paleness * saturate(0.75 - 0.6 * height));
        let scattered = blobs.vivid.rgb * ((1.0 - paleness) * (0.012 + 0.2 * gathered * gathered));
        let glassy = (behind + scattered) * (1.0 - mirrored) + (surroundings + (0.7 + blobs.vivid.rgb) * lamps * clear) * mirrored;
        color = mix(color, glassy, blobs.glass);
        rim = mix(1.0, grazing, blobs.glass);
    }

    let back = edge(4.0 * dot(mirror, BACK) - 3.0);
    let glossy_rim = (0.75 * grazing + 2.2 * back) * (0.25 + 0.75 * clear);
    let kept = max(1.0 - mix(0.3, glossy_rim, wet) * fresnel * rim * open * (1.0 - 0.6 * paleness), 0.0);
    // The light takes the body's place faster than it brightens, so that the two never mix to grey.
    let cubed = kept * kept * kept;
    let rimmed = color * (cubed + blobs.spared.rgb * (kept - cubed)) + (blobs.rim.base + blobs.rim.change * kept) * (1.0 - kept);

    // The softbox is a rounded rectangle round the key light. Its middle burns towards white.
    let at = vec2f(dot(mirror, KEY_RIGHT), dot(mirror, KEY_UP));
    let inside = 0.17 - length(max(abs(at) - vec2f(0.2, 0.04), vec2f(0.0)));
    let hot = max(1.0 - 4.0 * at.x * at.x - 9.0 * (at.y - 0.07) * (at.y - 0.07), 0.0);
    let power = (0.62 + hot * hot) * 1.8 * blobs.finish.w;
    let lamp = blobs.lamp.rgb;
    let highlight = min(lamp + lamp * (2.0 - lamp) * (0.27 * max(power - 0.9, 0.0)), vec3f(1.0));
    let covered = edge(inside * sharpness) * step(0.0, keyed) * clear * min(power, 1.0);
    return mix(sqrt(min(abs(rimmed), vec3f(1.0))), highlight, covered);
}
