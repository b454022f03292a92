//! How each command is shown, once the document has taken it.

use super::Bench;
use super::animation::{Cue, Motion};
use super::document::{Outcome, Setup};
use super::follow::Follow;
use super::hand::{Order, Task, across};
use super::readings;
use crate::scenes::Effect;

impl Bench {
    pub(super) fn act_out(&mut self, outcome: Outcome, before: &Setup) -> Effect {
        let (setup, vessel) = (&self.setup, self.setup.picked);
        let mut cue = Cue {
            motion: Motion::Move,
            vessel,
            order: setup.order(),
            after: setup.liquids.clone(),
            news: None,
        };
        // `look` and a lesson put the camera in its place at once.
        let is_sudden =
            matches!(outcome, Outcome::Handled | Outcome::Opened) || self.setting.reduced_motion;
        if setup.camera != before.camera && !is_sudden {
            self.follow.ease(&before.camera);
        }
        match outcome {
            Outcome::Handled => match setup.grip.over {
                Some(target)
                    if setup.liquids.vessels[target].volume
                        != before.liquids.vessels[target].volume
                        || setup.liquids.spills != before.liquids.spills =>
                {
                    cue.motion = Motion::Pour(target)
                }
                _ => {}
            },
            Outcome::Filled => cue.motion = Motion::Fill,
            Outcome::Dosed(target, dose) => {
                (cue.vessel, cue.motion) = (target, Motion::Dose(*dose))
            }
            Outcome::Delivered {
                burette,
                opening,
                news,
            } => {
                (cue.vessel, cue.motion, cue.news) = (burette, Motion::Deliver(opening), news);
            }
            Outcome::Pipetted { target, ml, news } => {
                (cue.motion, cue.news) = (Motion::Pipette(ml, target), Some(news));
            }
            Outcome::Inverted => cue.motion = Motion::Invert,
            Outcome::Viewed => {}
            Outcome::Ticked => {
                self.aim();
                return Effect::Tick;
            }
            Outcome::Poured { target, news } => {
                let (yaw, leave) = (
                    setup.camera.yaw.to_radians(),
                    setup.liquids.vessels[vessel].volume,
                );
                let task = Task::Pour { target, leave };
                cue.order = Some(Order { vessel, yaw, task });
                (cue.motion, cue.news) = (Motion::Pour(target), Some(news));
            }
            Outcome::Said(news) => self.message = Some(news),
            Outcome::Swirled(vessel) => self.animation.swirl(vessel),
            Outcome::Tapped => {
                let (middle, _) = self.animation.world().vessels[vessel].surface_bounds();
                (self.animation).tap(vessel, middle - across(setup.camera.yaw.to_radians()));
            }
            Outcome::Judged { unknown, verdict } => {
                let unknown = setup.unknowns[unknown].clone();
                self.verdicts.retain(|(judged, _)| *judged != unknown);
                self.verdicts.push((unknown, verdict));
            }
            Outcome::Sudden => {
                self.catch_up();
                return Effect::Change;
            }
            Outcome::Rearranged(news) => {
                self.message = news;
                self.catch_up();
                return Effect::Change;
            }
            Outcome::SetUp(news) => {
                if setup.liquids != before.liquids {
                    self.catch_up();
                }
                self.aim();
                self.message = news;
                return Effect::SetUp;
            }
            Outcome::Opened => {
                self.verdicts.clear();
                self.show_at_once();
                return Effect::Start;
            }
        }
        if cue.motion != Motion::Move || cue.order != before.order() {
            self.animation.play(cue);
            if self.options.is_paused() {
                self.animation.skip();
                self.animation.finish_moving();
            }
        }
        self.aim();
        Effect::Change
    }

    /// Shows the document as it stands, with the news of whatever was still under way.
    fn catch_up(&mut self) {
        self.animation.skip();
        self.jump();
        self.aim();
    }

    fn jump(&mut self) {
        self.animation.hides_names = self.setup.class.hides_names();
        let Setup {
            layout, liquids, ..
        } = &self.setup;
        self.animation.rearrange(layout, liquids);
        self.animation.jump(liquids, self.setup.order());
    }

    pub(super) fn show_at_once(&mut self) {
        self.jump();
        self.furnish();
        self.follow = Follow::default();
        self.follow_for(f64::INFINITY);
    }

    pub(super) fn furnish(&mut self) {
        let setup = &self.setup;
        let bottle =
            (setup.is_lab_open && !setup.dispenser.is_dry()).then(|| setup.dispenser.pour(1.0));
        (self.animation).furnish(bottle, |instrument| readings::display(setup, instrument));
    }

    /// Gives the instruments their new readings, and the camera its new goal. While time is stopped, it goes there at once.
    pub(super) fn aim(&mut self) {
        self.animation.hides_names = self.setup.class.hides_names();
        self.animation.keep_up(&self.setup.liquids, 0.0, false);
        self.furnish();
        self.follow_for(if self.options.is_paused() {
            f64::INFINITY
        } else {
            0.0
        });
    }
}
