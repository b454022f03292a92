//! The traced photons against the cut-by-cut optics. Lengths are millimetres.

use crate::cuts::{Cut, FOCI, shadow_on};
use crate::light_map::LightMap;
use crate::studio::{CLEAN_TUBE, Studio, gpu, water};
use glam::{DQuat, DVec2, DVec3};
use meniscus::chemistry::{Mixture, opening};
use meniscus::liquid::{Cavity, EARTH_GRAVITY, Fluid, ML, Surface};
use meniscus::scenes::bench::layout::Layout;
use meniscus::scenes::bench::render::FIRST_ROUND;

/// Clear of the other glass and its light.
const PLACE: DVec2 = DVec2::new(-20.0, 150.0);

/// What one tube does to the light on the table, with the sun shining towards +x.
struct Change {
    with: LightMap,
    without: LightMap,
}

impl Change {
    fn of(sun_height: f64, contents: Mixture) -> Self {
        let gpu = gpu();
        let query = format!("sun-direction=-90&sun-height={sun_height}&sun-size=0.25");
        let mut studio = Studio::new(&gpu, &query, &[(CLEAN_TUBE, contents)]);
        studio.room.front = 230.0;
        // A meniscus would throw light of its own over the table. A flat top sends it down the tube.
        if let Some(surface) = &mut studio.picture.vessels[CLEAN_TUBE].surface {
            let cavity = Cavity::new(&Layout::default()[CLEAN_TUBE].glass.inner, DVec3::Y);
            let level = cavity.level_of(contents.volume, 0.0);
            let fluid = Fluid {
                contact_angle: 90f64.to_radians(),
                ..Fluid::WATER
            };
            *surface = Surface::at_rest(&cavity, level, &fluid, EARTH_GRAVITY);
        }
        let [with, without] = [PLACE, -PLACE].map(|place| {
            // Its round bottom is sunk in the table, which leaves a straight tube.
            let position = DVec3::new(place.x, -9.0, place.y);
            studio.hold(CLEAN_TUBE, position, DQuat::IDENTITY);
            studio.draw(&gpu, [FIRST_ROUND]);
            LightMap::of(&gpu, &studio)
        });
        Self { with, without }
    }

    /// At a point measured from the tube's axis, as a multiple of the open sun.
    fn at(&self, point: DVec2) -> DVec3 {
        self.with.at(PLACE + point) - self.without.at(PLACE + point)
    }

    /// Summed over part of the table behind the tube, in mm² of open sunlight.
    fn on(&self, part: &dyn Fn(DVec2) -> bool) -> DVec3 {
        let cells = (0..200).flat_map(|x| (-200..200).map(move |y| [x, y].map(f64::from)));
        let points = cells.map(|cell| (DVec2::from(cell) + 0.5) * 0.2);
        let inside = points.filter(|&point| part(point));
        inside.map(|point| self.at(point)).sum::<DVec3>() * 0.04
    }
}

/// The cusp is no more than a texel wide, so its tip is found from the light beyond it. A beam
/// that crosses at f has spread (d - f) / f times by distance d, and is that much dimmer.
#[test]
fn a_tube_of_water_focuses_the_sun_where_bravais_says() {
    for (sun_height, expected) in FOCI {
        let change = Change::of(sun_height, water(14.0));
        let passed = Cut::new(sun_height, Some(water(1.0).solve())).transmission();
        let focus_from = |distance: f64| {
            let light = 1.0 + change.at(DVec2::X * distance).y;
            distance * light / (light + passed)
        };
        let focus = (22..32).map(f64::from).map(focus_from).sum::<f64>() / 10.0;
        println!("a sun {sun_height}° high focuses at {focus:.2} mm");
        assert!(
            (focus / expected - 1.0).abs() < 0.03,
            "{focus}, not {expected}"
        );
    }
}

#[test]
fn the_light_behind_a_tube_is_what_the_cuts_give() {
    let blue = opening::TUBES[1].scaled_to(14.0 * ML);
    for (name, contents) in [("water", water(14.0)), ("air", water(0.0)), ("blue", blue)] {
        let change = Change::of(33.0, contents);
        let cut = Cut::new(33.0, (!contents.is_empty()).then(|| contents.solve()));

        let fan = |point: DVec2| point.x > 0.0 && (22.0..32.0).contains(&point.length());
        let expected = cut.light_on(&fan);
        let excess = (change.on(&fan) + shadow_on(&fan) - expected) / expected.max_element();
        println!("{name}: the total is off by {excess:.4}");

        let mut worst: f64 = 0.0;
        for behind in [18.0, 34.0] {
            for aside in (-8..=8).map(|step| 2.0 * f64::from(step)) {
                let centre = DVec2::new(behind, aside);
                let square = |point: DVec2| (point - centre).abs().max_element() < 1.0;
                let expected = 4.0 - shadow_on(&square) + cut.light_on(&square);
                let error = (4.0 + change.on(&square) - expected) / expected.max_element();
                worst = worst.max(error.abs().max_element());
            }
        }
        println!("{name}: the profile is off by at most {worst:.4}");
        assert!(excess.abs().max_element() < 0.03, "{name}: {excess}");
        assert!(worst < 0.05, "{name}: {worst}");
    }
}
