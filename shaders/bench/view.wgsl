// The picture. Only cells round the glassware, and round its image in the table, are traced;
// the rest see the bare room.

import package::common::quad::{clip_position, from_top};
import package::bench::tables::FAR;
import package::bench::scene::{bench, is_among, nearest_sampler, BRANCHES, FAINT, FULL};
import package::bench::rectangles::{pair_origin, rectangle_corner, round_pair};
import package::bench::filters::{lattice_of, overlap, spread, EVERY_PIXEL};
import package::bench::camera::{pixel_ray, table_in_line};
import package::bench::room::{backdrop, coat, table_distance, table_radiance};
import package::bench::search::crosses_dirty_region;
import package::bench::shade::shade;
import package::bench::path::{Path, MAIN, ON_PAPER};
import package::bench::trace::trace;
import package::bench::samples::{display, nearness_at, pixel_of, store_change, store_sample, store_tag, Tag};

// One texel for each quad of 2x2 samples, whose alpha says whether to trace it.
@group(0) @binding(15) var chosen: texture_2d<f32>;

// -1 where samples are to be subtracted.
override SIGN = 1.0;

struct Corner {
    @builtin(position) position: vec4f,
    // A bit for each standing object that may show here.
    @location(0) @interpolate(flat, either) candidates: u32,
}

fn choice_at(texel: vec2f) -> f32 {
    let choice = textureSampleLevel(chosen, nearest_sampler, (texel + 1.0) / vec2f(2u * textureDimensions(chosen)), 0.0).a;
    return select(1.0, choice, bench.sampling.is_masked != 0u);
}

// A triangle for each pair of quads, since a rectangle's diagonal would have its quads traced twice.
@vertex
fn quad_pair(@builtin(vertex_index) vertex: u32) -> Corner {
    let pair = vertex / 3u;
    let at = pair_origin(pair, u32(bench.sampling.is_checkered));
    let texel = at.texel + round_pair(vertex - 3u * pair, choice_at(at.texel), choice_at(at.texel + vec2f(0.0, 2.0)));
    let size = ceil(bench.camera.size / vec2f(1.0 + bench.sampling.is_checkered, 1.0));
    return Corner(clip_position(texel / size), at.candidates);
}

// `table` is the point of the table that the path of `ray` shows.
fn tag_of(path: Path, ray: vec3f, table: vec2f) -> Tag {
    // `find_stale` itself watches the light on the table straight ahead.
    let aside = table - table_in_line(ray);
    let sees_relit = all(table > bench.dirty.table.xy) & all(table < bench.dirty.table.zw) & (dot(aside, aside) > 1.0);
    let on_relit_label = (path.end >= ON_PAPER) & is_among(path.last_object, bench.dirty.labels);
    // It watches the way to the first object too.
    let leaves_through_change = crosses_dirty_region(path.origin, path.direction, table_distance(path.origin, path.direction));
    let meets_change = (path.neared & bench.dirty.objects) != 0u;
    let is_dirty = ((FULL | FAINT) & meets_change) | (FULL & (leaves_through_change | sees_relit | on_relit_label));
    return Tag(select(0.0, nearness_at(path.focus), path.focus > 0.0), is_dirty);
}

@fragment
fn glassware(corner: Corner) -> @location(0) vec4f {
    let pixel = pixel_of(corner.position.xy);
    let ray = pixel_ray(pixel + bench.sampling.jitter);
    let branch = select(MAIN, bench.sampling.branch, BRANCHES);
    let path = trace(bench.camera.eye, ray, corner.candidates, 0u, branch);
    let shaded = shade(path, lattice_of(pixel), BRANCHES & (branch != MAIN));
    let radiance = select(vec3f(0.0), shaded.radiance, !BRANCHES | (path.forks > branch));
    let stored = select(store_sample(radiance, pixel), store_change(radiance, pixel), BRANCHES & (branch != MAIN));
    return vec4f(SIGN * bench.sampling.share * stored, select(1.0, store_tag(tag_of(path, ray, shaded.table)), bench.sampling.is_checkered > 0.0));
}

@vertex
fn corner(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return clip_position(rectangle_corner(vertex) / bench.camera.size);
}

// False for the rows above the table.
override SEES_TABLE = true;

@fragment
fn bare_room(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let eye = bench.camera.eye;
    let pixel = from_top(position.xy, bench.camera.size.y);
    let direction = pixel_ray(pixel);
    let point = table_in_line(direction);
    let footprint = spread(point, EVERY_PIXEL);
    let centred = vec2f(point.x, point.y - 0.5 * (bench.room.back + bench.room.front));
    // At the table's edges, what it mirrors is much like what lies past them.
    let inside = overlap(centred, vec2f(bench.room.half_width, 0.5 * (bench.room.front - bench.room.back)), min(footprint, vec2f(30.0)));
    let coverage = select(0.0, inside.x * inside.y, SEES_TABLE & (direction.y < 0.0));
    let on_table = SEES_TABLE & (coverage > 0.0);
    let origin = select(eye, vec3f(point.x, 0.0, max(point.y, bench.room.back)), on_table);
    var radiance = backdrop(origin, vec3f(direction.x, select(direction.y, -direction.y, on_table), direction.z), EVERY_PIXEL, false);
    if on_table {
        radiance = mix(radiance, table_radiance(point, footprint), coverage * (1.0 - coat(direction.y)));
    }
    return display(bench.camera.exposure * radiance, pixel);
}
