//! The pieces that outlines are drawn with. Lengths are millimetres.

use crate::liquid::{MM, Segment};
use crate::written;
use glam::DVec2;

/// To a tenth of a micrometre, so that an outline is the same on every machine.
fn point(mm: [f64; 2]) -> DVec2 {
    DVec2::from(mm.map(|length| written::rounded(length, 4))) * MM
}

pub fn line(from: [f64; 2], to: [f64; 2]) -> Segment {
    Segment::Line {
        from: point(from),
        to: point(to),
    }
}

pub fn arc(centre: [f64; 2], radius_mm: f64, degrees: [f64; 2]) -> Segment {
    Segment::Arc {
        centre: point(centre),
        radius: radius_mm * MM,
        from_angle: degrees[0].to_radians(),
        to_angle: degrees[1].to_radians(),
    }
}

/// Draws an outline with no corners, from the axis outwards and up.
pub struct Pen {
    pub segments: Vec<Segment>,
    at: DVec2,
    /// In degrees: 0 is outwards and 90 is up.
    heading: f64,
}

impl Pen {
    pub fn new() -> Self {
        Self {
            segments: Vec::new(),
            at: DVec2::ZERO,
            heading: 0.0,
        }
    }

    fn way(&self) -> DVec2 {
        DVec2::from_angle(self.heading.to_radians())
    }

    fn forward(mut self, length: f64) -> Self {
        let from = self.at;
        self.at += length * self.way();
        self.segments.push(line(from.into(), self.at.into()));
        self
    }

    pub fn up_to(self, height: f64) -> Self {
        let length = (height - self.at.y) / self.way().y;
        self.forward(length)
    }

    /// Goes round an arc until it has this `heading`.
    pub fn turn(mut self, radius: f64, heading: f64) -> Self {
        let left = (heading - self.heading).signum();
        let centre = self.at + left * radius * self.way().perp();
        let degrees = [self.heading, heading].map(|heading| heading - 90.0 * left);
        self.segments.push(arc(centre.into(), radius, degrees));
        (self.at, self.heading) = (
            centre + radius * DVec2::from_angle(degrees[1].to_radians()),
            heading,
        );
        self
    }

    /// Goes straight on, and then turns so as to end at the radius `across`.
    pub fn bend_to(self, across: f64, radius: f64, heading: f64) -> Self {
        let sine = |degrees: f64| degrees.to_radians().sin();
        let in_turn =
            (heading - self.heading).signum() * radius * (sine(heading) - sine(self.heading));
        let length = (across - in_turn - self.at.x) / self.way().x;
        self.forward(length).turn(radius, heading)
    }

    /// From one upright radius to another, by two arcs that meet at `slant` degrees from upright.
    pub fn swell_to(self, across: f64, slant: f64) -> Self {
        let gain = across - self.at.x;
        let radius = gain.abs() / (2.0 * (1.0 - slant.to_radians().cos()));
        self.turn(radius, 90.0 - slant.copysign(gain))
            .turn(radius, 90.0)
    }

    /// Ends an upright wall at `height`, with a small flare.
    pub fn lip(self, height: f64) -> Vec<Segment> {
        self.up_to(height).turn(2.5, 60.0).segments
    }
}
