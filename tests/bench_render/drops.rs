//! Drops past the number that are traced.

use crate::common::mean_difference;
use crate::studio::{Studio, gpu};
use glam::DVec3;
use meniscus::chemistry::{Mixture, Reagent};
use meniscus::liquid::{Droplet, ML, MM};

#[test]
fn a_drop_drawn_as_a_sprite_looks_like_a_traced_one() {
    let gpu = gpu();
    let place = DVec3::new(-150.0, 40.0, 60.0);
    let drop = |centre: DVec3, radius: f64| Droplet {
        centre: centre * MM,
        radius: radius * MM,
        contents: Mixture::of(Reagent::called("K2Cr2O7"), 0.1, 0.03 * ML).unwrap(),
    };
    let draw = |drops: Vec<Droplet>| {
        let mut studio = Studio::new(&gpu, "", &[]);
        studio.look(place + DVec3::new(0.0, 25.0, 60.0), place, 8.0);
        studio.picture.drops = drops;
        studio.draw(&gpu, [0])
    };
    // The largest drops are the traced ones, and these are out of the picture.
    let mut crowd = vec![drop(DVec3::new(200.0, 40.0, 100.0), 2.5); 100];
    crowd.push(drop(place, 2.0));

    let (traced, sprite) = (draw(vec![drop(place, 2.0)]), draw(crowd));
    let (unlike, absent) = (
        mean_difference(&traced, &sprite),
        mean_difference(&traced, &draw(Vec::new())),
    );
    assert!(
        absent > 5.0 && unlike < 0.25 * absent,
        "{unlike} against {absent}"
    );
}
