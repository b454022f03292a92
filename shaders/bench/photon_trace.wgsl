// Traces the sun through the glassware, one photon to a texel.

import package::generated::object_body;
import package::bench::tables::BLOCKS_ACROSS;
import package::bench::scene::{bench, world_from_object};
import package::bench::decal::label_point;
import package::bench::photon::{aim, block_of, pack_photon, Photon, BLOCK, LABEL};
import package::bench::path::{IN_ROOM, MAIN, MIRRORED, ON_HOLDER, ON_PAPER};
import package::bench::sky::towards_left_strip;
import package::bench::trace::trace;

// Photons start this far up the sunbeam, clear of everything.
const START = 1200.0;
// The light map has the light on what is no higher than this.
const TALLEST_HOLDER = 4.2;

@fragment
fn trace_photon(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let block = vec2i(position.xy) / BLOCK;
    let object = block.x + BLOCKS_ACROSS * block.y;
    let cell = position.xy - vec2f(block_of(object));
    let at_label = cell.y < f32(LABEL.y);
    let on_label = label_point(object, cell / vec2f(LABEL));
    let through = select(aim(object, cell - vec2f(0.0, f32(LABEL.y))), world_from_object(object) * on_label + object_body(object).origin, at_label);
    // Every other row of a label's photons comes from the left strip light instead.
    let from_strip = at_label & ((i32(cell.y) & 1) == 1);
    let sun = select(bench.room.sun, towards_left_strip(fract(vec2f(0.7549, 0.5698) * (cell.x + 3.0 * cell.y))), from_strip);
    let origin = through + START * sun;
    let path = trace(origin, -sun, bench.standing, MIRRORED, MAIN);

    let on_table = (path.end == IN_ROOM) & (path.direction.y < -0.02);
    let fall = select(0.0, -path.origin.y / path.direction.y, on_table);
    let on_holder = (path.end == ON_HOLDER) & (path.direction.y > 0.7) & (path.origin.y < TALLEST_HOLDER);
    let lit_label = (path.end >= ON_PAPER) & (path.last_object == object) & (distance(path.origin, through) < 2.5);
    let lands = on_table | on_holder;
    return pack_photon(Photon(
        path.origin.xz + fall * path.direction.xz,
        path.throughput,
        path.first_object == object,
        select(lands, lit_label, at_label),
        path.signature + u32(path.end),
        path.travelled + fall - path.first_distance,
        origin.y / sun.y - path.first_distance,
    ));
}
