// Stirred cream slumps where its weight beats its yield stress, as a Bingham film does
// (Liu and Mei 1989), and stiffens again within half a second.

import package::cream::moves::{cells, moves};
import package::cream::plate::{QUANTA, sides_of, total};

// Four faces that each take less than this cannot empty a cell.
const FASTEST = 0.2;
// Smoothing starts at the first thickness, and is whole this much above it.
const THIN = i32(3.125 * QUANTA);
const DEEP = i32(12.5 * QUANTA);

// What a cell gains through a face that carries `share` of the higher side's cream.
fn gain(here: vec4i, there: vec4i, share: f32) -> vec3i {
    return vec3i(vec3f(select(there.xyz, here.xyz, share < 0.0)) * share);
}

fn levelled(cell: vec2i) -> vec4i {
    let here = textureLoad(cells, cell, 0);
    if here.w == 0 {
        return here;
    }
    let sides = sides_of(cell);
    let west = textureLoad(cells, vec2i(sides.x, cell.y), 0);
    let east = textureLoad(cells, vec2i(sides.z, cell.y), 0);
    let north = textureLoad(cells, vec2i(cell.x, sides.y), 0);
    let south = textureLoad(cells, vec2i(cell.x, sides.w), 0);
    let beside = vec4i(total(west), total(east), total(north), total(south));
    let corners = vec4i(
        total(textureLoad(cells, sides.xy, 0)),
        total(textureLoad(cells, sides.zy, 0)),
        total(textureLoad(cells, sides.xw, 0)),
        total(textureLoad(cells, sides.zw, 0)),
    );
    let height = vec4i(total(here));
    // One face in each lane. The cell on a face's other side finds the same numbers.
    let rise = vec4f(beside - height);
    let tilt = 0.25 * vec4f(beside.zzxx + corners.xyxz - beside.wwyy - corners.zwyw);
    let stress = (0.5 / (QUANTA * QUANTA)) * vec4f(beside + height) * sqrt(rise * rise + tilt * tilt);
    let yielded = 1.0 - 4.0 * exp2(4.5 * moves.stiffness) / (stress + 1e-3);
    // Surface tension smooths deep cream, but cannot move its thin edges.
    let depth = clamp(min(beside, height) - THIN, vec4i(0), vec4i(DEEP));
    let smoothing = vec4f(depth) * (mix(0.9, 0.12, moves.stiffness) / f32(DEEP));
    let soft = vec4f(min(vec4i(west.w, east.w, north.w, south.w), vec4i(here.w))) / QUANTA;
    let rate = FASTEST * sqrt(soft) * max(yielded, smoothing);
    let share = rate * rise / vec4f(max(beside, height) + 1);
    let gained = gain(here, west, share.x) + gain(here, east, share.y)
        + gain(here, north, share.z) + gain(here, south, share.w);
    return vec4i(here.xyz + gained, here.w - min(here.w, moves.stiffening));
}
