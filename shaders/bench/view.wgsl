// The picture. Only rectangles round the glassware, and round its image in the table, are traced;
// the rest see the bare room.

import package::common::quad::{clip_position, from_top};
import package::bench::tables::{BRANCH, CENTRES, EDGE_AFTER, EDGE_BEFORE, FAR, NEGATED_BRANCH, STALE};
import package::bench::scene::{bench, is_among, nearest_sampler, FULL};
import package::bench::rectangles::{pair_origin, rectangle_corner, round_pair, Vertex};
import package::bench::filters::{overlap, spread};
import package::bench::camera::{pixel_ray, table_in_line};
import package::bench::room::{backdrop, coat, table_radiance};
import package::bench::shade::shade;
import package::bench::path::{has, Path, MAIN, ON_PAPER, SCATTERED, TURN};
import package::bench::trace::trace;
import package::bench::samples::{display, store_change, store_sample, store_tag, Tag, UNTRACED};

// One texel for each quad of 2x2 pixels, whose alpha says whether to trace it.
@group(0) @binding(15) var chosen: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4f,
    // The sample's offset from the pixel's centre, its share of the pixel, and its greatest radiance.
    @location(0) @interpolate(flat, either) sampling: vec4f,
    // A bit for each standing object that may show here.
    @location(1) @interpolate(flat, either) candidates: u32,
    @location(2) @interpolate(flat, either) branch: i32,
}

fn choice_at(pixel: vec2f) -> f32 {
    return textureSampleLevel(chosen, nearest_sampler, (pixel + 1.0) / (2.0 * ceil(0.5 * bench.camera.size)), 0.0).a;
}

@vertex
fn corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
    var sampling = vec4f(0.0, 0.0, 1.0, FAR);
    var branch = MAIN;
    var at: Vertex;
    if instance >= STALE {
        let pair = vertex / 3u;
        at = pair_origin(pair);
        at.pixel += round_pair(vertex - 3u * pair, choice_at(at.pixel), choice_at(at.pixel + vec2f(0.0, 2.0)));
        if instance >= EDGE_BEFORE {
            // A highlight far past white must not drown the other side of its edge.
            sampling = vec4f(vec2f(0.36, 0.33) * select(-1.0, 1.0, instance == EDGE_AFTER), 1.0 / 3.0, 1.6 / bench.camera.exposure);
        }
    } else {
        at = rectangle_corner(vertex);
        if instance != CENTRES {
            sampling = vec4f(bench.camera.jitter, select(bench.share, -bench.share, instance == NEGATED_BRANCH), FAR);
            branch = select(MAIN, bench.branch, instance >= BRANCH);
        }
    }
    return Corner(clip_position(at.pixel / bench.camera.size), sampling, at.candidates, branch);
}

// `table` is the point of the table that the path of `ray` shows.
fn tag_of(path: Path, ray: vec3f, table: vec2f) -> Tag {
    let name = min(1u + ((path.signature / TURN + 61u * u32(path.end)) & 127u), UNTRACED - 1u);
    // `find_stale` itself watches the light on the table straight ahead.
    let aside = table - table_in_line(ray);
    let sees_relit = all(table > bench.dirty.table.xy) & all(table < bench.dirty.table.zw) & (dot(aside, aside) > 1.0);
    let on_relit_label = (path.end >= ON_PAPER) & is_among(path.last_object, bench.dirty.labels);
    let is_dirty = FULL & (path.is_dirty | sees_relit | on_relit_label);
    return Tag(select(name, 0u, has(path, SCATTERED)), is_dirty);
}

@fragment
fn glassware(corner: Corner) -> @location(0) vec4f {
    let ray = pixel_ray(corner.position.xy + corner.sampling.xy);
    let branch = select(MAIN, corner.branch, FULL);
    let path = trace(bench.camera.eye, ray, corner.candidates, 0u, branch);
    let shaded = shade(path, FULL & (branch != MAIN));
    let radiance = select(vec3f(0.0), min(shaded.radiance, corner.sampling.www), !FULL | (path.forks > branch));
    let stored = select(store_sample(radiance, corner.position.xy), store_change(radiance, corner.position.xy), FULL & (branch != MAIN));
    return vec4f(corner.sampling.z * stored, store_tag(tag_of(path, ray, shaded.table)));
}

// False for the rows above the table.
override SEES_TABLE = true;

@fragment
fn bare_room(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let eye = bench.camera.eye;
    let pixel = from_top(position.xy, bench.camera.size.y);
    let direction = pixel_ray(pixel);
    let point = table_in_line(direction);
    let footprint = spread(point);
    let centred = vec2f(point.x, point.y - 0.5 * (bench.room.back + bench.room.front));
    // At the table's edges, what it mirrors is much like what lies past them.
    let inside = overlap(centred, vec2f(bench.room.half_width, 0.5 * (bench.room.front - bench.room.back)), min(footprint, vec2f(30.0)));
    let coverage = select(0.0, inside.x * inside.y, SEES_TABLE & (direction.y < 0.0));
    let on_table = SEES_TABLE & (coverage > 0.0);
    let origin = select(eye, vec3f(point.x, 0.0, max(point.y, bench.room.back)), on_table);
    var radiance = backdrop(origin, vec3f(direction.x, select(direction.y, -direction.y, on_table), direction.z), false);
    if on_table {
        radiance = mix(radiance, table_radiance(point, footprint), coverage * (1.0 - coat(direction.y)));
    }
    return display(bench.camera.exposure * radiance, pixel);
}
