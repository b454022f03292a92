// Follows one ray through the glassware: a camera's, its image in the table, or the sun's.
//
// The ray takes the refracted branch at every interface, or the mirrored one where there is no
// other. What the other branch would see is looked up in the room. At rest, the first few of
// those branches are traced as paths of their own, which give what the lookup was out by.

import package::bench::tables::{NOTHING, STREAM};
import package::bench::scene::{bench, RAISED};
import package::bench::path::{has, is_negligible, mirror_in_table, Path, IN_ROOM, MIRRORED, WET};
import package::bench::room::table_distance;
import package::bench::search::{candidates_after, next_object};
import package::bench::traversal::traverse;

const MOST_OBJECTS = 12;

// The path takes the mirrored branch at fork number `branch`. `signature` is what it starts with.
// `candidates` has a bit for each standing object that it may meet first.
fn trace(origin: vec3f, direction: vec3f, candidates: u32, signature: u32, branch: i32) -> Path {
    var table = table_distance(origin, direction);
    var next = next_object(origin, direction, candidates, 0u, table, (signature & MIRRORED) == 0u);
    var path = Path(origin, direction, vec3f(1.0), vec3f(0.0), 0.0, IN_ROOM, signature, 0, NOTHING, NOTHING, next.distance, 0.0, vec3f(0.0), 0u);
    var passed = 0u;
    var objects_met = 0;
    loop {
        path.neared |= 1u << u32(next.object);
        let is_ahead = next.object != NOTHING;
        let mirrors = is_ahead & (next.distance >= table);
        mirror_in_table(&path, table, mirrors);
        passed = select(passed, 0u, mirrors);
        let start = select(max(next.distance - select(0.1, table + 0.1, mirrors), 0.0), 0.0, next.object == STREAM);
        // A ray that is near nothing traverses the first object from too far off to meet it.
        let exit = traverse(&path, select(0, next.object, is_ahead), start, branch);

        let stays_low = RAISED & (path.direction.y < 0.0) & (path.origin.y < bench.headroom);
        let ahead = candidates_after(select(path.last_object, STREAM, exit.is_astray), path.direction) & ~select(0u, bench.overhead, stays_low);
        passed = select(passed, 0u, exit.turned) | (u32(is_ahead) << u32(path.last_object));
        table = table_distance(path.origin, path.direction);
        next = next_object(path.origin, path.direction, select(0u, ahead, is_ahead), passed, table, !has(path, MIRRORED | WET));
        objects_met++;
        if (next.object == NOTHING) | (path.end != IN_ROOM) | (objects_met >= MOST_OBJECTS) | is_negligible(path) {
            break;
        }
    }
    return path;
}
