//! A video of the scene from now on: a frame at a time on a clock of its own, with its sound.

use super::Stage;
use crate::options::Refusal;
use crate::refusal;
use crate::scenes::{Export, Setting, action};
use crate::sound::{Note, Role, Track};
use glam::UVec2;
use serde::Serialize;
use serde_json::Value;

/// Its file is held in memory until it is saved.
const LONGEST_SECONDS: f64 = 180.0;
const MOST_FPS: f64 = 60.0;
const LEAST_SIDE: f64 = 16.0;
const MAX_SIDE: u32 = 4096;

/// What will be filmed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Shoot {
    pub width: u32,
    pub height: u32,
    pub fps: f64,
    pub frames: u32,
    /// None for a silent scene.
    pub sample_rate: Option<u32>,
}

pub(super) struct Video {
    pub size: UVec2,
    fps: f64,
    track: Track,
    /// The canvas's, which the scene returns to.
    pub own: Setting,
}

/// The `width` and `height` of a `request`, in whole pixels.
pub fn size_in(request: &Value, least: f64, max_side: u32) -> Result<UVec2, Refusal> {
    let range = [least, max_side.min(MAX_SIDE).into()];
    let side = |name| field(request, name, "px", range).map(|side| side.round() as u32);
    Ok(UVec2::new(side("width")?, side("height")?))
}

fn field(request: &Value, name: &str, unit: &str, range: [f64; 2]) -> Result<f64, Refusal> {
    action::number(&request[name], unit, range).map_err(|reason| refusal!("{name} {reason}"))
}

impl Stage {
    /// The length of a video that names none.
    pub fn running_time(&self) -> f64 {
        self.scene().running_time().min(LONGEST_SECONDS)
    }

    /// Until [`Self::end_video`], frames are the video's and only [`Self::next_video_frame`] moves time.
    pub fn start_video(&mut self, request: &Value, max_side: u32) -> Result<Shoot, Refusal> {
        let size = size_in(request, LEAST_SIDE, max_side)?;
        let or = |name: &str, unit, range, usual| match request[name] {
            Value::Null => Ok(usual),
            _ => field(request, name, unit, range),
        };
        let fps = or("fps", "fps", [1.0, MOST_FPS], 30.0)?;
        let seconds = or("seconds", "s", [0.01, LONGEST_SECONDS], self.running_time())?;
        let frames = (seconds * fps).round().max(1.0);
        self.end_video();
        let own = self.editor.setting();
        self.editor.place(Setting {
            reduced_motion: false,
            export: Some(Export {
                seen: own.size,
                seconds: Some(frames / fps),
            }),
            ..own.reframed(size)
        });
        self.video = Some(Video {
            size,
            fps,
            track: Track::default(),
            own,
        });
        self.invalidate();
        Ok(Shoot {
            width: size.x,
            height: size.y,
            fps,
            frames: frames as u32,
            sample_rate: (self.scene().sound() != Role::Silent).then_some(Track::SAMPLE_RATE),
        })
    }

    pub fn is_filming(&self) -> bool {
        self.video.is_some()
    }

    /// Moves on by a frame. Gives the sound until then, left and right in turn.
    pub fn next_video_frame(&mut self) -> Vec<f32> {
        let Some(seconds) = self.video.as_ref().map(|video| 1.0 / video.fps) else {
            return Vec::new();
        };
        if !self.scene().is_still() {
            self.advance(seconds);
        }
        let notes: Vec<Note> = self.editor.scene_mut().take_notes();
        (self.video.as_mut()).map_or_default(|video| video.track.extend(notes, seconds))
    }

    pub fn end_video(&mut self) {
        if let Some(video) = self.video.take() {
            self.editor.place(video.own);
            self.pace.rest();
            self.invalidate();
        }
    }
}
