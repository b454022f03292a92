// What every pass knows of the bench. Lengths are millimetres.

// Three of the nine places on the table, so that a ray meets them together.
struct Places {
    x: vec3f,
    z: vec3f,
    // Of a cylinder round whatever stands there.
    radius: vec3f,
    top: vec3f,
    // Of the glass that stands there, for its shade on the table.
    body_radius: vec3f,
}

struct Room {
    zenith: vec3f,
    // The brightness of the studio's lights. At 0 its flags are gone too.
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
    // The sky's irradiance on the table.
    table_ambient: vec3f,
    // The radiance of the table where nothing shades it.
    table_glow: vec3f,
    wall_albedo: vec3f,
    // Irradiance over pi on the wall: from the lights, and from the table at the wall's foot.
    wall_light: vec3f,
    wall_bounce: vec3f,
    // The wall's mean radiance.
    wall_glow: vec3f,
}

struct Lens {
    eye: vec3f,
    pixel_angle: f32,
    // A pixel's ray is corner + x right + y down.
    corner: vec3f,
    right: vec3f,
    down: vec3f,
    exposure: f32,
    size: vec2f,
    // From 0 to 1, and different for each refinement.
    dice: f32,
    has_floats: u32,
}

// A cylinder that need not be upright.
struct Rod {
    base: vec3f,
    radius: f32,
    axis: vec3f,
    length: f32,
}

// Where the bench is changing. While the camera stands still, other pixels are kept.
struct Unrest {
    // As in `Bench`, with room to move.
    held: Rod,
    stream: vec4f,
    // The least and greatest (x, z) of the table whose light changes.
    table: vec4f,
}

struct Bench {
    lens: Lens,
    room: Room,
    places: array<Places, 3>,
    // A table point's place in the light map is xz * xy + zw.
    map_from_table: vec4f,
    unrest: Unrest,
    // A ring on the table: its centre, radius and strength.
    marker: vec4f,
    // Round the held vessel.
    held: Rod,
    // An upright cylinder round the liquid in the air: its x, z, radius and top.
    stream: vec4f,
    // How many mirrored branches of each pixel are traced.
    branches: i32,
    // A bit for each object with a plume or a precipitate, and each with few photons.
    stirred: u32,
    coarse: u32,
    // One for each that changes and, from `LABEL_BITS`, each whose label's light does.
    restless: u32,
    // Whether this frame keeps the pixels that see nothing restless.
    keeps_pixels: u32,
    puddles: i32,
    // The held vessel has no liquid further along its axis than this.
    ceiling: f32,
    // A refinement's share of the mean, and its offset from each pixel's centre.
    share: f32,
    jitter: vec2f,
    unused: vec2f,
}

@group(0) @binding(0) var<uniform> bench: Bench;
@group(0) @binding(1) var smoothly: sampler;
// Tables are read through this. It stays in bounds by itself, where `textureLoad` is made to.
@group(0) @binding(2) var exactly: sampler;
@group(0) @binding(3) var objects: texture_2d<f32>;
@group(0) @binding(4) var shapes: texture_2d<f32>;
@group(0) @binding(5) var surfaces: texture_2d<f32>;
@group(0) @binding(6) var tints: texture_2d<f32>;
@group(0) @binding(7) var ink: texture_2d<f32>;
@group(0) @binding(8) var light_map: texture_2d<f32>;
@group(0) @binding(9) var label_sun: texture_2d<f32>;
@group(0) @binding(10) var sky_map: texture_2d<f32>;

// False leaves out the code for a held vessel, liquid in the air, plumes, precipitates, traced
// branches and kept pixels.
override FULL = true;
// For glassware's faint image in the table, in which highlights, menisci and graduations do not show.
override FAINT = false;

// Objects 0 to 8 stand at their places.
const HELD = 9;
const STREAM = 10;
const OBJECTS = 11;
const NOTHING = 15;
const LABEL_BITS = 16;
// The rows of `objects` after theirs hold balls: two for each cone's ends, then the other kinds.
const CONES = 11;
// For each of 32 layers of the stream's bound, the first and last cone that reaches into it.
const LAYERS = CONES + 2;
const PUDDLES = CONES + 3;
const SPRITES = 15;
const OBJECTS_SIZE = vec2f(256.0, 20.0);

const FAR = 1e5;
const PI = 3.14159265;
// The light map holds the root of irradiance over this.
const BRIGHTEST = 16.0;

// An object's row in `objects`, texel by texel. The struct `Object` in Rust says what each holds.
const PLACE = 0;
const BOUND = 1;
const PLANE = 2;
const DECAL = 3;
const ROTATION = 4;
const TILE_U = 7;
const TILE_V = TILE_U + 1;
const INK_RECT = 9;
const INK_COLOR = 10;
const BAND_COLOR = 11;
const HOLDER = 12;
const SUN_CENTRE = 13;
const SUN_ACROSS = SUN_CENTRE + 1;
const SUN_ALONG = SUN_CENTRE + 2;
const PLUME = 16;
const PLUME_CLOUD = PLUME + 1;
const CLOUD = PLUME + 2;
const CLOUD_COLOR = PLUME + 3;

fn datum(object: i32, texel: i32) -> vec4f {
    return textureSampleLevel(objects, exactly, (vec2f(vec2i(texel, object)) + 0.5) / OBJECTS_SIZE, 0.0);
}

fn world_from_object(object: i32) -> mat3x3f {
    var rotation = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    if FULL && object == HELD {
        rotation = mat3x3f(
            datum(HELD, ROTATION).xyz,
            datum(HELD, ROTATION + 1).xyz,
            datum(HELD, ROTATION + 2).xyz,
        );
    }
    return rotation;
}

// 1 / x, for a direction's component that may be zero.
fn reciprocal(x: f32) -> f32 {
    return 1.0 / select(x, 1e-6, abs(x) < 1e-6);
}

fn largest(v: vec3f) -> f32 {
    return max(max(v.x, v.y), v.z);
}
