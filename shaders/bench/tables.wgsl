// The layout of every table that Rust fills and the shaders read. `build/tables.rs` generates the
// Rust structs and constants from this file, and the functions that read an `Object`.
// Lengths are millimetres and angles radians.

// Objects before `HELD` stand: the vessels in their order, and from the last one backwards the props.
const HELD: i32 = 24;
const STREAM: i32 = HELD + 1;
const OBJECTS: i32 = HELD + 2;
const NOTHING: i32 = 31;

const GLASS_THICKNESS: f32 = 0.5;
// Of every standing object, above the table.
const FOOT_HEIGHT: f32 = 0.05;

// Further than anything.
const FAR: f32 = 1e5;

struct Camera {
    eye: vec3f,
    pixel_angle: f32,
    // A pixel's ray is corner + x right + y down.
    corner: vec3f,
    exposure: f32,
    right: vec3f,
    has_floats: u32,
    down: vec3f,
    // The eye's distance from the origin.
    reach: f32,
    size: vec2f,
    more_padding: vec2f,
}

// Which samples a frame traces, and what becomes of them.
struct Sampling {
    // Their offset from each pixel's centre.
    jitter: vec2f,
    // 1 if they are every other pixel, like the dark squares of a checkerboard, or else 0.
    is_checkered: f32,
    // The column of the first row's first sample.
    parity: f32,
    // Their share of the mean.
    share: f32,
    // The fork at which they take the mirrored branch, or -1.
    branch: i32,
    // From 0 to 1, and different for each round at rest.
    random: f32,
    // Whether only chosen quads are traced.
    is_masked: u32,
    // A quad with more grain than this is chosen for more rounds.
    most_grain: f32,
    // How far the picture has faded from the history buffer to the mean.
    fade: f32,
    padding: vec2f,
}

// From a point to where the last frame showed it: in pixels, before division by z.
struct Reprojection {
    standing: mat4x4f,
    held: mat4x4f,
    // How many pixels a thing has moved past one twice as far off, at the middle of the bench.
    parallax: f32,
    padding: f32,
    more_padding: vec2f,
}

// The studio's lights: the azimuth, elevation, half width and half height of each, in degrees,
// and what it adds to the sky. Every reflection looks for them, so they are constants.
const LEFT_STRIP_AZIMUTH: f32 = -40.0;
const LEFT_STRIP_ELEVATION: f32 = -7.0;
const LEFT_STRIP_WIDTH: f32 = 5.5;
const LEFT_STRIP_HEIGHT: f32 = 25.0;
const LEFT_STRIP_RED: f32 = 12.9;
const LEFT_STRIP_GREEN: f32 = 13.1;
const LEFT_STRIP_BLUE: f32 = 13.5;
const RIGHT_STRIP_AZIMUTH: f32 = 56.0;
const RIGHT_STRIP_ELEVATION: f32 = -6.0;
const RIGHT_STRIP_WIDTH: f32 = 3.0;
const RIGHT_STRIP_HEIGHT: f32 = 26.0;
const RIGHT_STRIP_RED: f32 = 10.9;
const RIGHT_STRIP_GREEN: f32 = 11.5;
const RIGHT_STRIP_BLUE: f32 = 12.5;
const TOP_LIGHT_AZIMUTH: f32 = 20.0;
const TOP_LIGHT_ELEVATION: f32 = 62.0;
const TOP_LIGHT_WIDTH: f32 = 16.0;
const TOP_LIGHT_HEIGHT: f32 = 6.0;
const TOP_LIGHT_RED: f32 = 1.26;
const TOP_LIGHT_GREEN: f32 = 1.35;
const TOP_LIGHT_BLUE: f32 = 1.62;

// A rectangle of sky: a light, or a dark flag.
struct Panel {
    // The sine and cosine of its azimuth, and then of its elevation.
    turn: vec4f,
    // Its irradiance on the bare wall for a radiance of 1, at each of the room's `wall_heights`.
    on_wall: vec4f,
    radiance: vec3f,
    // The same on the open table.
    on_table: f32,
    // The tangents of its half width and half height.
    half_size: vec2f,
    // The sines of its lowest and highest elevation.
    rise: vec2f,
}

struct Room {
    zenith: vec3f,
    // 1, or 0 for a bare sky with no panels.
    studio: f32,
    horizon: vec3f,
    // The table's edges.
    back: f32,
    nadir: vec3f,
    front: f32,
    // Towards it.
    sun: vec3f,
    half_width: f32,
    sunlight: vec3f,
    wall_height: f32,
    sun_disc: vec3f,
    // An angle.
    sun_radius: f32,
    table_albedo: vec3f,
    // The table and wall that take part in the lighting, however much more a tall picture shows.
    lit_depth: f32,
    wall_albedo: vec3f,
    lit_height: f32,
    wall_heights: vec4f,
    // In these six, `w` is padding. Irradiance from the sky alone, on the table and on the wall:
    sky_on_table: vec4f,
    sky_on_wall: vec4f,
    // and from everything but the sun, on the middle of the open table.
    table_ambient: vec4f,
    // Mean radiances: of the open table, of the wall, and of all that is round a vessel.
    table_radiance: vec4f,
    wall_radiance: vec4f,
    mean_radiance: vec4f,
    left_strip: Panel,
    right_strip: Panel,
    top_light: Panel,
    left_flag: Panel,
    right_flag: Panel,
}

// A plume of new liquid, a precipitate, and whatever else lies or drifts in a liquid. It is all zeros for a clear, mixed liquid.
struct Medium {
    // Its centre in the vessel's frame, and its radius.
    plume: vec4f,
    // The precipitate in the plume, and outside it. Scattering is per millimetre.
    plume_albedo: vec3f,
    plume_scattering: f32,
    haze_albedo: vec3f,
    haze_scattering: f32,
    // The heights that the haze and the sediment reach.
    haze_top: f32,
    sediment_top: f32,
    // From 0 to 1: how far the precipitate gathers into curds, and how much it glitters.
    clumps: f32,
    glitter: f32,
    sediment_albedo: vec3f,
    // 1 if the sediment is of granules or chips.
    chips: f32,
    // Bubbles, or flakes if they sink: the share of cells that have one, their greatest radius, their
    // rise in a second, and how far they reach from the axis.
    specks: vec4f,
    // A coil's radius, the height of its foot, its turns and its width.
    ribbon: vec4f,
    padding: vec3f,
    // For as long as anything has drifted.
    seconds: f32,
}

// What every ray that enters an object needs to know.
struct Body {
    origin: vec3f,
    // Its row of `tints`.
    tint: f32,
    // Of a cylinder round it.
    radius: f32,
    height: f32,
    // Its surface's least and greatest height above `plane`.
    surface_range: vec2f,
    // Up in its own frame, and its liquid's level along that.
    plane: vec4f,
    // Its label's or graduations' lower and upper edge, and the (x, z) that they face.
    decal: vec4f,
    // 0 if it has no label.
    paper_radius: f32,
    // Negative if it has no holder.
    holder_top: f32,
    // It has no liquid further along its axis than this.
    ceiling: f32,
    padding: f32,
}

// A row of `objects`: a vessel, an empty ring, a prop, or the bound of the liquid in the air. One that is
// not there is all zeros. Shaders read a member with `package::generated::object_NAME`.
struct Object {
    body: Body,
    // Round it. Only its place and radius hold if it leans.
    column: Column,
    // From a point to its place in `surfaces`, counted in tiles.
    surface_u: vec4f,
    surface_v: vec4f,
    // Its decal's corner and size in `ink`.
    ink_rect: vec4f,
    ink_color: vec3f,
    // A long decal is cut into this many lengths, which lie side by side from `ink_rect` on.
    ink_folds: f32,
    // Its holder's radius, and that of the hole in it.
    holder_radii: vec2f,
    // A prop is black below this height.
    black_below: f32,
    padding: f32,
    band_color: vec3f,
    // The glass's radius beneath its decal.
    decal_radius: f32,
    holder_albedo: vec3f,
    // 1 for a prop, which is all holder and is lit as if nothing shaded it.
    is_prop: f32,
    // In these three, `w` is padding.
    // The rectangle round it as the sun sees it: its centre and two half sides.
    sun_centre: vec4f,
    sun_across: vec4f,
    sun_along: vec4f,
    medium: Medium,
}

// A row of `neighbours` has a texel for each sector of directions. It holds a bit for each standing
// object that a ray may meet, which goes that way from within the row's own.
const SECTORS: i32 = 32;

// A cylinder that need not be upright.
struct Cylinder {
    base: vec3f,
    radius: f32,
    axis: vec3f,
    length: f32,
}

// An upright cylinder that stands on the table.
struct Column {
    centre: vec2f,
    radius: f32,
    top: f32,
}

// Where the bench is changing. While the camera stands still, other pixels are kept.
struct DirtyRegion {
    // As in `Bench`, with room to move.
    held: Cylinder,
    stream: Column,
    // The least and greatest (x, z) of the table whose light changes.
    table: vec4f,
    // A bit for each object that changes, and for each whose label's light does.
    objects: u32,
    labels: u32,
    // Whether this frame keeps the pixels that see none of these.
    keeps_pixels: u32,
    padding: u32,
}

// The stream's bound is cut into this many layers, each of which knows its capsules.
const LAYERS: i32 = 32;

struct Layer {
    first: i32,
    last: i32,
    padding: vec2i,
}

// A part of an object, as it stands in the way of the sky and the studio's lights.
struct Occluder {
    transmittance: vec3f,
    radius: f32,
    heights: vec2f,
    // The angle to each side over which it spreads what it lets through.
    spread: f32,
    // How many of its faces mirror the sun.
    faces: f32,
}

// The occluders that stand on one place end just before `end` in their list.
struct Stack {
    centre: vec2f,
    end: i32,
    // Its glass is its last occluders, from this one on.
    first_glass: i32,
}

// A holder, a label, the liquid and the dry glass for each object.
const OCCLUDERS: i32 = 4 * HELD;

struct Occluders {
    list: array<Occluder, OCCLUDERS>,
    stacks: array<Stack, HELD>,
    stack_count: i32,
    padding: f32,
    more_padding: vec2f,
}

const TILES: i32 = 6;

struct Bench {
    camera: Camera,
    sampling: Sampling,
    last: Reprojection,
    room: Room,
    dirty: DirtyRegion,
    // A table point's place in the light map is xz * xy + zw, and a wall point's in its map likewise.
    map_from_table: vec4f,
    map_from_wall: vec4f,
    // The table's skylight may have been drawn under an earlier sun: the same from the light map to
    // that, and the `table_ambient` that it had.
    skylight_from_map: vec4f,
    skylight_ambient: vec4f,
    // A ring on the table: its centre, radius and strength.
    marker: vec4f,
    // Round the held vessel, and round the liquid in the air.
    held: Cylinder,
    stream: Column,
    // The held vessel's x and z axes, with padding.
    held_across: array<vec4f, 2>,
    // A bit for each object with a `Medium`, and for each with few photons.
    with_medium: u32,
    coarse: u32,
    puddles: i32,
    // A bit for each object that stands.
    standing: u32,
    // And for each of those whose liquid is clear and level, which is all that the lesser tracers draw.
    plain: u32,
    // A bit for each that lies along x, and along z. Its own frame has that axis and y exchanged.
    along_x: u32,
    along_z: u32,
    // And for each that is above the table, none of them lower than `headroom`.
    overhead: u32,
    headroom: f32,
    padding: f32,
    more_padding: vec2f,
    // The middle of each white tile, half its side, and the half length of any cross on it.
    tiles: array<vec4f, TILES>,
    layers: array<Layer, LAYERS>,
}

// A row of `capsules`: a round cone. A drop or a puddle has only a `start`.
struct Capsule {
    // A centre and a radius. A puddle's centre is as high as it is deep.
    start: vec4f,
    end: vec4f,
    // Its row of `tints`.
    tint: f32,
    padding: f32,
    more_padding: vec2f,
}

// Traced capsules come first, sorted by height.
const FIRST_PUDDLE: i32 = 256;
const FIRST_SPRITE: i32 = FIRST_PUDDLE + 16;
const CAPSULES: i32 = 1536;
const CAPSULE_TEXELS: i32 = 3;

// Two texels of `shapes`: a piece of a surface of revolution.
struct Slab {
    // The lowest and highest slabs of a surface are empty, and reach to `FAR`.
    heights: vec2f,
    // At `h` above its foot, its radius squared is constant + linear h + quadratic h².
    constant: f32,
    linear: f32,
    quadratic: f32,
    // Its true outward normal is along (radial, vertical) + curvature (r, y).
    radial: f32,
    vertical: f32,
    curvature: f32,
}

// In one row of `shapes`. Each object has two rows: its outside and its inside.
const SLABS: i32 = 16;
// Where each surface has its tallest slab, from which a search starts.
const FIRST_SLAB: i32 = 6;

// `surfaces` has a tile for each vessel, in a square with this many along each side.
const SURFACE_TILES: f32 = 5.0;

// A row of `tints` holds the root of transmittance, at paths that grow as squares up to the longest.
const TINT_STEPS: f32 = 32.0;
const TINT_ROWS: f32 = 96.0;
const LONGEST_PATH: f32 = 120.0;
// A vessel's plume has the row this far after the vessel's own.
const PLUME_ROW: f32 = f32(HELD);

const INK_SIDE: f32 = 2048.0;
// Half the angle that a paper label wraps, and half the angle that graduations may take.
const PAPER_ANGLE: f32 = 1.7;
const GRADUATION_ANGLE: f32 = 1.0;

// Each object has a block of photons: those aimed at its label, and beneath them its grid.
const GRID_COLUMNS: i32 = 128;
const GRID_ROWS: i32 = 192;
const LABEL_COLUMNS: i32 = 64;
const LABEL_ROWS: i32 = 32;
const BLOCKS_ACROSS: i32 = 9;

// The light map's texels. Its atlas is half as wide again.
const MAP_WIDTH: f32 = 1280.0;
const MAP_HEIGHT: f32 = 768.0;

// A texel of the atlas holds `zero` + `unit` * (the light gained, in open sunlight). Without float
// targets, that is how it holds light lost, and light brighter than the sun. `grain` is then one step.
struct Encoding {
    zero: f32,
    unit: f32,
    grain: f32,
    padding: f32,
}

// A texel of `rectangles` is a left, a top and a right, and a bit for each standing object that may show there.
const RECTANGLES_ACROSS: u32 = 256u;
// The picture is binned into cells of this many pixels. Each holds whole quads of 2x2 samples, as GPUs shade them.
const CELL_WIDTH: u32 = 4u;
const CELL_HEIGHT: u32 = 16u;
