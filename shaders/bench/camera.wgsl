// From the picture's pixels out into the room.

import package::bench::scene::{bench, reciprocal};

fn pixel_ray(pixel: vec2f) -> vec3f {
    return normalize(bench.camera.corner + pixel.x * bench.camera.right + pixel.y * bench.camera.down);
}

// Where a ray from the eye meets the table's plane, ahead or behind.
fn table_in_line(direction: vec3f) -> vec2f {
    return bench.camera.eye.xz - bench.camera.eye.y * reciprocal(direction.y) * direction.xz;
}
