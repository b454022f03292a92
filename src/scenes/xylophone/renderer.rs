//! Three passes. Two are tiny: the bars' shadow on the backdrop, and for each bar a blurred tile of
//! what lies behind it. The last draws the backdrop and traces what shows of the bars over it.

use super::Xylophone;
use super::helix::{BARS, PLATE, Pose, ROUNDING};
use super::visible::{self, MOST_CORNERS};
use crate::gpu::{
    ADD, Bindings, Format, Frame, Gpu, Input, Load, Program, Shader, Texture, Uniform,
};
use crate::{shader, uniforms};
use bytemuck::Zeroable;
use glam::{UVec2, Vec2, Vec3, Vec4};
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

uniforms! {
    /// See `shaders/xylophone/helix.wgsl`.
    Bar {
        centre: Vec3,
        layer: f32,
        along: Vec3,
        opacity: f32,
        across: Vec3,
        drawn: u32,
        tint: Vec3,
        flash: f32,
    }
}

uniforms! {
    /// See `shaders/xylophone/helix.wgsl`.
    Helix {
        top: Vec3,
        frost: f32,
        bottom: Vec3,
        refraction: f32,
        rounding: Vec3,
        iridescence: f32,
        white: Vec3,
        pattern: u32,
        shade: Vec3,
        focus: u32,
        up: Vec2,
        focal_length: f32,
        pixel: f32,
        plate: Vec2,
        unused: Vec2,
        half_size: Vec2,
        wake_half_size: Vec2,
        tile_size: Vec2,
        count: u32,
        neighbours: u32,
        bars: [Bar; BARS],
    }
}

pub const GLASS: Shader = shader!("xylophone/glass");
const FROST: Shader = shader!("xylophone/frost");
const WALL: Shader = shader!("xylophone/wall");

const fn program(shader: Shader, entries: [&'static str; 2], blend: Option<BlendState>) -> Program {
    Program {
        vertex: Some(entries[0]),
        blend,
        ..Program::new(shader, entries[1])
    }
}

const OVER: Option<BlendState> = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
/// `colour * (behind + alpha)`: a pane that filters light and scatters some of its own.
const PANE: Option<BlendState> = Some(BlendState {
    color: BlendComponent {
        src_factor: BlendFactor::SrcAlpha,
        dst_factor: BlendFactor::Src,
        operation: BlendOperation::Add,
    },
    alpha: BlendComponent {
        src_factor: BlendFactor::Zero,
        dst_factor: BlendFactor::One,
        operation: BlendOperation::Add,
    },
});

const SHADOWS: Program = program(WALL, ["place_shadow", "cast_shadow"], OVER);
const TILES: Program = program(FROST, ["place_tile", "blur_backdrop"], None);
const BEHIND: Program = program(FROST, ["place_behind", "blur_behind"], PANE);
const CONTACTS: Program = program(FROST, ["place_contact", "shade_contact"], ADD);
const PLAIN_WALL: Program = Program::new(WALL, "plain_wall");
const PATTERNED_WALL: Program = Program::new(WALL, "patterned_wall");
const GLASS_BARS: Program = program(GLASS, ["place_bar", "shade_bar"], OVER);
const FOCUS_RING: Program = program(GLASS, ["place_ring", "focus_ring"], OVER);

/// Radians from the helix's axis, so that the ends of the bars catch some light too.
const SKY_TILT: f32 = -0.35;
const SHADOW_SIZE: UVec2 = UVec2::splat(96);
const CORNERS_SIZE: UVec2 = UVec2::new(256, (BARS * MOST_CORNERS / 256) as u32);
/// The tiles lie eight by eight in one texture.
const TILES_A_SIDE: u32 = 8;

/// What a tier spends on frost: texels in a tile, and bars on each side that can show through.
fn tier(handheld: bool) -> (UVec2, u32) {
    if handheld {
        (UVec2::new(48, 24), 4)
    } else {
        (UVec2::new(80, 40), 5)
    }
}

pub(super) struct Renderer {
    helix: Uniform<Helix>,
    shadow: Texture,
    corners: Texture,
    surfaces: Option<Surfaces>,
}

/// What depends on the tier and on the wake's shape.
struct Surfaces {
    wake: Texture,
    tiles: Texture,
    soft_inputs: Bindings,
    inputs: Bindings,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            helix: Uniform::new(gpu),
            shadow: Texture::target(gpu, "shadow", SHADOW_SIZE, Format::Rgba8Unorm),
            corners: Texture::table(gpu, "corners", CORNERS_SIZE, Format::Rgba32Float),
            surfaces: None,
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, scene: &Xylophone) {
        let gpu = frame.gpu;
        let swing =
            |pose: Pose| pose.swung(scene.look.swing * scene.instrument.bars[pose.bar].angle());
        let poses = Vec::from_iter(scene.poses().into_iter().map(swing));
        let mut order = Vec::from_iter(0..poses.len());
        order.sort_by(|&a, &b| poses[a].layer.total_cmp(&poses[b].layer));
        let helix = describe(scene, &poses, &order, frame.target.size);
        self.helix.write(gpu, &helix);
        let mut corners = visible::corners(&scene.camera, &poses, &order, helix.pixel);
        let shown = 0..corners.len() as u32;
        let rows = CORNERS_SIZE.with_y(shown.end.div_ceil(CORNERS_SIZE.x).max(1));
        corners.resize(rows.element_product() as usize, Vec4::ZERO);
        self.corners.write(gpu, UVec2::ZERO, rows, &corners);
        let dye = &scene.wake.dye;
        let tiles_size = helix.tile_size.as_uvec2() * TILES_A_SIDE;
        (self.surfaces).take_if(|old| (old.wake.size, old.tiles.size) != (dye.size(), tiles_size));
        let surfaces = self.surfaces.get_or_insert_with(|| {
            let wake = Texture::table(gpu, "wake", dye.size(), Format::R8Unorm);
            let tiles = Texture::target(gpu, "frost", tiles_size, Format::Rgba8Unorm);
            let inputs = [
                self.helix.input(),
                Input::Sampler,
                Input::Texture(&wake),
                Input::Texture(&tiles),
                Input::Texture(&self.shadow),
                Input::Texture(&self.corners),
            ];
            Surfaces {
                soft_inputs: gpu.bind(&inputs[..3]),
                inputs: gpu.bind(&inputs),
                wake,
                tiles,
            }
        });
        let texels: Vec<_> = (dye.values.iter().map(|dye| (dye * 255.0) as u8)).collect();
        surfaces.wake.write(gpu, UVec2::ZERO, dye.size(), &texels);

        let quads = |count: u32| 0..6 * count;
        let (count, inputs) = (helix.count, &surfaces.soft_inputs);
        (frame.pass("shadow", &self.shadow, Load::ZERO)).draw(&SHADOWS, inputs, quads(count), 1);

        let mut pass = frame.pass("frost", &surfaces.tiles, Load::ZERO);
        pass.draw(&TILES, inputs, quads(count), 1);
        for neighbours in [&BEHIND, &CONTACTS] {
            pass.draw(neighbours, inputs, quads(count * 2 * helix.neighbours), 1);
        }
        drop(pass);

        let plain = scene.look.pattern == 0;
        let mut pass = frame.pass("glass", frame.target, Load::ZERO);
        pass.fill(
            if plain { &PLAIN_WALL } else { &PATTERNED_WALL },
            &surfaces.inputs,
        );
        pass.draw(&GLASS_BARS, &surfaces.inputs, shown, 1);
        pass.expect(&FOCUS_RING, &surfaces.inputs);
        if helix.focus < count {
            pass.draw(&FOCUS_RING, &surfaces.inputs, quads(1), 1);
        }
    }
}

fn describe(scene: &Xylophone, poses: &[Pose], order: &[usize], size: UVec2) -> Helix {
    let look = &scene.look;
    let mut bars = [Bar::zeroed(); BARS];
    for ((slot, pose), &drawn) in bars.iter_mut().zip(poses).zip(order) {
        let ringing = &scene.instrument.bars[pose.bar];
        *slot = Bar {
            centre: pose.centre,
            layer: pose.layer,
            along: pose.axes.x_axis,
            opacity: pose.opacity,
            across: pose.axes.y_axis,
            drawn: drawn as u32,
            tint: look.tint(pose.bar),
            flash: ringing.flash(),
        };
    }
    let (tile_size, neighbours) = tier(scene.setting.handheld);
    let ringed = scene.focus.filter(|_| scene.setting.export.is_none());
    Helix {
        top: look.top,
        frost: look.frost,
        bottom: look.bottom,
        refraction: look.refraction,
        rounding: ROUNDING,
        iridescence: look.iridescence,
        plate: PLATE,
        unused: Vec2::ZERO,
        half_size: scene.camera.half_size,
        wake_half_size: scene.wake.half_size,
        tile_size: tile_size.as_vec2(),
        focal_length: scene.camera.focal_length,
        pixel: 2.0 / size.y as f32,
        pattern: look.pattern as u32,
        focus: (poses.iter().position(|pose| ringed == Some(pose.bar))).unwrap_or(BARS) as u32,
        count: poses.len() as u32,
        neighbours,
        white: look.white(),
        shade: look.shade(),
        up: scene.camera.up().rotate(Vec2::from_angle(SKY_TILT)),
        bars,
    }
}
