// Lays a dollop on the plate, half in each of two passes.

import package::cream::dollop::dollop_height;
import package::cream::moves::{cells, moves};
import package::cream::plate::{QUANTA, cell_at, total};

// Dollops add nothing to a heap this high, so that no thickness can overflow.
const HIGHEST_HEAP = 160.0;

@fragment
fn lay(@builtin(position) position: vec4f) -> @location(0) vec4i {
    let stored = cell_at(cells, vec2i(position.xy));
    let room = saturate(2.0 - 2.0 * f32(total(stored)) / (QUANTA * HIGHEST_HEAP));
    let half = 0.5 * room * dollop_height(moves.dollop, position.xy);
    return stored + vec4i(vec3i(moves.dollop.pigments * half * QUANTA), 0);
}
