// A dollop as it leaves the tube: a plump base, coiled up to a soft peak.

// A swipe follows a circle round this point, between these bearings from straight below it.
const PIVOT = vec2f(1.7, -2.3);
const PIVOT_DISTANCE = 3.05;
const BEARINGS = vec2f(-0.86, 0.27);

struct Dollop {
    // 1 for its pigment, and 0 for the others.
    pigments: vec3f,
    // 1 if a finger has been drawn out of it, and otherwise 0.
    swiped: f32,
    centre: vec2f,
    radius: f32,
    turn: f32,
}

// Offsets and heights are in radii.
fn swirl(dollop: Dollop, offset: vec2f) -> f32 {
    let bearing = atan2(offset.y, offset.x + 1e-6) + dollop.turn;
    let outline = 1.0 + 0.035 * sin(2.0 * bearing + 1.0) + 0.022 * sin(3.0 * bearing + dollop.turn);
    let r = length(offset) / mix(1.0, outline, saturate(dot(offset, offset)));
    let inside = max(1.0 - r * r, 0.0);
    // The root is eased over a cell or two at the foot, so that the outline has no steps.
    let dome = inside * inverseSqrt(inside + 5.0 / dollop.radius);

    let from_tip = offset - 0.14 * inside * vec2f(cos(dollop.turn), sin(dollop.turn));
    let spread = length(from_tip);
    let coil = sin(0.5 * (atan2(from_tip.y, from_tip.x + 1e-6) + dollop.turn) + 8.0 * spread);
    let rope = sqrt(coil * coil + 0.06) - 0.7;
    let peak = exp(-3.2 * sqrt(spread * spread + 0.006));
    let coiled = 0.085 * rope * smoothstep(0.0, 0.3, spread) * smoothstep(0.0, 0.55, inside);
    return max(dome * (0.28 + 0.3 * peak) + coiled, 0.0);
}

// What a finger makes of `height`: a scored furrow between two banks, which runs out into a tongue.
fn swipe(height: f32, offset: vec2f) -> f32 {
    let spoke = offset - PIVOT;
    let along = (atan2(spoke.x, spoke.y) - BEARINGS.x) / (BEARINGS.y - BEARINGS.x);
    let aside = length(spoke) - PIVOT_DISTANCE;
    let across = aside / mix(0.74, 0.3, along);
    let late = saturate(along);
    let inside = max(1.0 - across * across - pow(late, 4.0), 0.0);
    let furrow = smoothstep(0.44, 0.74, inside);
    let scoring = dot(sin(across * vec3f(13.0, 23.0, 37.0) + along * vec3f(1.0, -2.0, 3.0)), vec3f(2.0, 1.4, 0.6));
    let bank = mix(0.66, 0.16, late) * inside / (inside + 0.14);
    let heaped = pow(height * height * height + bank * bank * bank + 1e-12, 1.0 / 3.0) - 1e-4;
    let bed = 0.04 + (0.55 * (1.0 - inside) + 0.2 * pow(1.0 - late, 3.0)) * (1.0 - late) + 0.002 * scoring;
    return mix(height, mix(heaped, bed, furrow), smoothstep(0.06, 0.3, along - 0.16 * across * across));
}

fn dollop_height(dollop: Dollop, point: vec2f) -> f32 {
    let offset = (point - dollop.centre) / dollop.radius;
    let height = swirl(dollop, offset);
    return dollop.radius * mix(height, swipe(height, offset), dollop.swiped);
}
