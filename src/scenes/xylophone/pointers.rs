//! Playing and scrolling with a mouse, a pen or any number of fingers.

use super::helix::Pose;
use super::picking::crossings;
use super::{Strike, Xylophone};
use crate::scenes::{Phase, Pointer};
use glam::Vec2;

/// More pointers than any screen has; past it the oldest, whose end was lost, is forgotten.
const MOST_HANDS: usize = 16;
/// Seconds over which a hand's velocity is averaged.
const STEADYING: f32 = 0.02;
/// A hand this fast, in half heights of the canvas a second, is half way to the hardest strike.
const BRISK: f32 = 2.5;
/// A fling scrolls as far as the hand would have gone in this many seconds.
const FLING: f32 = 0.2;
/// Seconds between the notes of one move, at least, and from its first to its last, at most.
const RUN: [f32; 2] = [0.008, 0.15];
const TAP_STRENGTH: f32 = 0.7;
/// The wake colours a swept bar, so it needs little flash of its own.
const SWEEP_FLASH: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Hand {
    id: i32,
    position: Vec2,
    velocity: Vec2,
    seconds: f64,
    over: Option<usize>,
    scrolling: bool,
}

impl Xylophone {
    pub(super) fn point(&mut self, pointer: &Pointer) -> bool {
        if !pointer.position.is_finite() || !pointer.seconds.is_finite() {
            return false;
        }
        let position = self.camera.screen_from_pixel(pointer.position);
        let known = self.hands.iter().position(|hand| hand.id == pointer.id);
        let mut hand = known.map_or(
            Hand {
                id: pointer.id,
                position,
                velocity: Vec2::ZERO,
                seconds: pointer.seconds,
                over: None,
                scrolling: false,
            },
            |index| self.hands.remove(index),
        );
        match pointer.phase {
            Phase::Down => self.press(&mut hand, position, pointer.seconds),
            Phase::Move => self.slide(&mut hand, position, pointer.seconds),
            Phase::Up => self.release(&mut hand, pointer.seconds),
            Phase::Cancel => {}
        }
        if pointer.phase == Phase::Cancel || (pointer.phase == Phase::Up && pointer.touch) {
            self.wake.lift(hand.id);
            return known.is_some();
        }
        self.fit_wake();
        self.wake.touch(hand.id, position, pointer.seconds);
        if self.hands.len() == MOST_HANDS {
            self.wake.lift(self.hands.remove(0).id);
        }
        self.hands.push(hand);
        true
    }

    /// A press on a bar plays, and one anywhere else scrolls.
    fn press(&mut self, hand: &mut Hand, position: Vec2, seconds: f64) {
        let poses = self.poses();
        let under = crossings(&self.camera, &poses, position, position)[0].pose;
        *hand = Hand {
            id: hand.id,
            position,
            velocity: Vec2::ZERO,
            seconds,
            over: under.map(|pose| pose.bar),
            scrolling: under.is_none(),
        };
        self.wake.lift(hand.id);
        self.focus = None;
        if let Some(pose) = under {
            self.tap(pose.bar, TAP_STRENGTH);
        }
    }

    fn release(&mut self, hand: &mut Hand, seconds: f64) {
        if std::mem::take(&mut hand.scrolling) && !self.setting.reduced_motion {
            // A hand that stopped before it let go flings nothing.
            let kept = (-(seconds - hand.seconds).max(0.0) as f32 / 0.05).exp();
            self.scroll(self.camera.bars_along(hand.velocity * kept * FLING).into());
        }
    }

    fn slide(&mut self, hand: &mut Hand, position: Vec2, seconds: f64) {
        let travel = position - hand.position;
        let elapsed = ((seconds - hand.seconds) as f32).max(0.001);
        let news = 1.0 - (-elapsed / STEADYING).exp();
        hand.velocity = hand.velocity.lerp(travel / elapsed, news);
        if hand.scrolling {
            self.scroll(self.camera.bars_along(travel).into());
        } else {
            self.sweep(hand, position, elapsed);
        }
        (hand.position, hand.seconds) = (position, seconds);
    }

    /// Strikes each bar that the hand enters on its way to `to`, once.
    fn sweep(&mut self, hand: &mut Hand, to: Vec2, elapsed: f32) {
        let poses = self.poses();
        let mut entered: Vec<(&Pose, f32)> = Vec::new();
        let left = hand.over;
        for crossing in crossings(&self.camera, &poses, hand.position, to) {
            hand.over = crossing.pose.map(|pose| pose.bar);
            let again = entered.iter().any(|(pose, _)| Some(pose.bar) == hand.over);
            if hand.over != left && !again {
                entered.extend(crossing.pose.map(|pose| (pose, crossing.start)));
            }
        }
        let speed = hand.velocity.length();
        let run = elapsed.max(RUN[0] * entered.len() as f32).min(RUN[1]);
        for &(pose, start) in &entered {
            let across = self.camera.project_step(pose.centre, pose.axes.y_axis);
            self.strike(Strike {
                bar: pose.bar,
                strength: 0.2 + 0.8 * speed / (speed + BRISK),
                direction: across.dot(hand.velocity).signum(),
                flash: SWEEP_FLASH,
                pan: self.pan(pose),
                delay: (start - entered[0].1) * run,
            });
        }
    }
}
