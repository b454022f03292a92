// A conservative step along one axis, of any length (Lin and Rood 1996). A cell receives all that
// lay between the points that its two faces came from, so what one cell loses another gains.

import package::cream::finger::{Finger, push_floor};
import package::cream::moves::{WHOLE_CELL, cells};
import package::cream::plate::{FILM, QUANTA, cell_at, total};

// The part of a cell that can move: what stands above the film, or above a finger's furrow.
struct Loose {
    stored: vec4i,
    // Each pigment's share, and the whole amount.
    mixture: vec4f,
}

fn loose(cell: vec2i, finger: Finger, pushed: bool) -> Loose {
    let stored = cell_at(cells, cell);
    let thickness = f32(total(stored));
    var held = FILM * QUANTA;
    if pushed {
        held = max(push_floor(finger, vec2f(cell) + 0.5), FILM) * QUANTA;
    }
    // Easing in leaves no crease where the cream meets that level.
    let above = max(thickness - held, 0.0);
    let shares = vec3f(stored.xyz) * (1.0 / (thickness + 1e-3));
    return Loose(stored, vec4f(shares, above * above / (above + 0.25 * held)));
}

fn amounts(mixture: vec4f) -> vec3f {
    return floor(mixture.xyz * mixture.w);
}

// Slopes that make no new peak or trough. Colours take the steepest such (Roe's superbee), which
// keeps streaks sharp. That would terrace the surface, so the total takes van Leer's central one.
fn limited(before: vec4f, after: vec4f) -> vec4f {
    let sum = abs(before + after);
    let gap = abs(before - after);
    // With like signs, their difference is twice the lesser slope and their sum twice the greater.
    let size = clamp(sum - gap, vec4f(0.0), 0.5 * (sum + vec4f(gap.xyz, 0.0)));
    return select(-size, size, after > vec4f(0.0));
}

// Slopes across a cell, of the shares and of the total as a share of itself. The shares' slopes
// are made to cancel, so that a border between colours leaves no mark in the surface.
fn slopes(before: vec4f, here: vec4f, after: vec4f) -> vec4f {
    let slope = limited(here - before, after - here);
    let size = abs(slope.xyz);
    let net = slope.x + slope.y + slope.z;
    let excess = (size.x + size.y + size.z) + abs(net);
    // Whichever sign has too much is scaled down.
    let cancelled = slope.xyz - (size * net + slope.xyz * abs(net)) * (1.0 / (excess + 1e-9));
    return vec4f(cancelled, slope.w / (here.w + 1.0));
}

// How much of the cell `here` lies before `point`, of which only the part within a cell counts.
fn before_point(before: vec4f, here: vec4f, after: vec4f, point: i32) -> vec3f {
    let slope = slopes(before, here, after);
    let x = f32(point & (WHOLE_CELL - 1)) / f32(WHOLE_CELL);
    let share = x + 0.5 * slope.w * x * (x - 1.0);
    return floor(amounts(here) * share + slope.xyz * (0.5 * here.w * share * (share - 1.0)) + 0.5);
}

// A cell after cream has shifted through its two faces. The shifts differ by less than a cell, so
// the points that the faces came from lie in one cell, in two, or either side of a third.
fn remap(cell: vec2i, axis: vec2i, shifts: vec2i, finger: Finger, pushed: bool) -> vec4i {
    let span = vec2i(0, WHOLE_CELL) - shifts;
    let sources = span >> vec2u(16u);
    let apart = sources.y - sources.x;
    let first = cell + axis * sources.x;
    let last = cell + axis * sources.y;
    let a = loose(first - axis, finger, pushed).mixture;
    let b = loose(first, finger, pushed).mixture;
    let c = loose(first + axis, finger, pushed).mixture;
    let d = loose(last, finger, pushed).mixture;
    let e = loose(last + axis, finger, pushed).mixture;
    let before_last = select(select(a, b, apart == 1), c, apart == 2);
    let whole = amounts(b) * f32(apart > 0) + amounts(c) * f32(apart > 1);
    let own = loose(cell, finger, pushed);
    let gained = whole - amounts(own.mixture) + before_point(before_last, d, e, span.y) - before_point(a, b, c, span.x);
    return vec4i(max(own.stored.xyz + vec3i(gained), vec3i(0)), own.stored.w);
}
