//! What the bench asks the camera to look at, and the slow motion that follows a tap.

use super::Animation;
use crate::liquid::MM;
use glam::{DVec2, DVec3};

/// After a tap, time passes at this pace, and is back to normal this many seconds later.
const TAP_PACE: f64 = 0.05;
const TAP_SECONDS: f64 = 3.0;
/// The first of those seconds, in which the camera comes close.
const TAP_APPROACH: f64 = 0.6;

/// An upright cylinder that the camera should keep in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    pub centre: DVec3,
    pub radius: f64,
    pub half_height: f64,
    pub framing: Framing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    /// A vessel that leans need only stay in the picture.
    Loose,
    /// A pour should also be big enough to follow on a narrow screen.
    Clear,
    /// A tapped surface fills the picture.
    Close,
}

/// A tap that is being watched.
#[derive(Clone, Copy, Debug)]
pub struct Watch {
    vessel: usize,
    seconds: f64,
}

impl Watch {
    pub fn new(vessel: usize) -> Self {
        Self {
            vessel,
            seconds: 0.0,
        }
    }

    /// The pace at which the liquid's time passes. The rings wait for the camera, and life's pace
    /// returns over the last third.
    pub fn advance(&mut self, seconds: f64) -> f64 {
        self.seconds += seconds;
        let arrived = (self.seconds / TAP_APPROACH).min(1.0).powi(3);
        arrived * TAP_PACE.powf((3.0 - 3.0 * self.seconds / TAP_SECONDS).clamp(0.0, 1.0))
    }

    pub fn is_over(&self) -> bool {
        self.seconds >= TAP_SECONDS
    }
}

impl Animation {
    pub fn focus(&self) -> Option<Focus> {
        if let Some(Watch { vessel, .. }) = self.watching {
            let (centre, radius) = self.world.vessels[vessel].surface_bounds();
            return Some(Focus {
                centre,
                radius: radius + 6.0 * MM,
                half_height: 0.5 * radius + 3.0 * MM,
                framing: Framing::Close,
            });
        }
        let of_hand = |held: usize| {
            (
                self.hand.extremes(&self.world),
                self.layout[held].glass.outer.reach(DVec2::X),
            )
        };
        let (points, girth) =
            (self.held().map(of_hand)).or_else(|| self.errand.as_ref()?.extremes())?;
        let corner = |outer: fn(DVec3, DVec3) -> DVec3| points.iter().copied().reduce(outer);
        let top = corner(DVec3::max)?;
        let centre = corner(DVec3::min)?.midpoint(top);
        let reach = points.iter().fold(0.0, |most, point| {
            (point - centre).with_y(0.0).length().max(most)
        });
        Some(Focus {
            centre,
            radius: reach + girth,
            half_height: top.y - centre.y + girth,
            framing: match self.held().and_then(|held| self.hand.leaning(held)) {
                Some(_) => Framing::Loose,
                None => Framing::Clear,
            },
        })
    }
}
