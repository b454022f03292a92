// Each pigment's exact sum over a block of cells. It holds a mean height of 400 mm.

import package::cream::moves::cells;

const BLOCK = 16;

@fragment
fn weigh(@builtin(position) position: vec4f) -> @location(0) vec4i {
    let corner = vec2i(position.xy) * BLOCK;
    var sum = vec4i(0);
    for (var index = 0; index < BLOCK * BLOCK; index++) {
        sum += textureLoad(cells, corner + vec2i(index & 15, index >> 4u), 0);
    }
    return sum;
}
