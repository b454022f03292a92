// A ray's path: how much of the light at its end comes through, and what it met on the way.

import package::bench::scene::largest;
import package::bench::room::coat;

// How a path ends.
const IN_ROOM = 0;
const ON_HOLDER = 1;
// The next number is the paper's back.
const ON_PAPER = 2;

// The `branch` of the path that is refracted everywhere.
const MAIN = -1;

// Bits of `signature`. It has met something so curved that a photon lands far from its neighbours;
const SCATTERED = 1u;
// it has been through liquid, which is a lens;
const WET = 2u;
// the table's varnish has mirrored it, or may not;
const MIRRORED = 4u;
// and above those, a hash of its turns. Neighbours whose hashes differ lie either side of an edge.
const TURN = 8u;

struct Path {
    origin: vec3f,
    // Where it ends on something solid, the normal there.
    direction: vec3f,
    throughput: vec3f,
    // What the branches that it did not take have seen.
    radiance: vec3f,
    travelled: f32,
    end: i32,
    signature: u32,
    // How many choices of branch it has met.
    forks: i32,
    // The first and the last thing that it met, and how far it came before passing near anything.
    first_object: i32,
    last_object: i32,
    first_distance: f32,
    // How far it came to the first thing that shows plainly in its pixel, or 0: the table, a label,
    // a holder, a graduation, or glass or liquid that bends sharply. The history buffer follows that.
    focus: f32,
    // Where the varnish mirrored it, and the weight of the table beneath. No liquid has tinted that.
    table: vec3f,
    // A bit for each object whose bound it has entered.
    neared: u32,
}

fn has(path: Path, bits: u32) -> bool {
    return (path.signature & bits) != 0u;
}

// Whatever a path this dim goes on to meet would change its pixel by a step or two.
fn is_negligible(path: Path) -> bool {
    return largest(path.throughput) < 0.015;
}

// Mirrors the path in the table `distance` ahead, if it `should`.
fn mirror_in_table(path: ptr<function, Path>, distance: f32, should: bool) {
    let step = select(0.0, distance, should);
    let reflectance = select(1.0, coat((*path).direction.y), should);
    (*path).origin += step * (*path).direction;
    (*path).table = select((*path).table, vec3f((*path).origin.xz, (*path).throughput.g * (1.0 - reflectance)), should);
    (*path).throughput *= reflectance;
    (*path).direction.y *= select(1.0, -1.0, should);
    (*path).travelled += step;
    // The table shows far more plainly than its image of the glass.
    focus_here(path, should & ((*path).signature < TURN));
    (*path).signature |= select(0u, MIRRORED, should);
}

// What lies past a lens or a mirror does not move as its distance says.
fn focus_here(path: ptr<function, Path>, is_plain: bool) {
    (*path).focus = select((*path).focus, (*path).travelled, is_plain & ((*path).focus == 0.0) & !has(*path, WET | MIRRORED));
}
