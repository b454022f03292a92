//! Acting out the cues, one after another.

use super::{Animation, Cue, Motion, push_event};
use crate::chemistry::Mixture;
use crate::liquid::{Drain, STEP};
use crate::scenes::bench::document::Liquids;
use crate::scenes::bench::hand::lean_limit;

/// With this many waiting, the visitor is far ahead, and they are all shown at once.
const MOST_WAITING: usize = 12;
/// Drops that follow each other sooner than this, in seconds, would merge at the tip.
const DROP_INTERVAL: f64 = 0.08;
/// No cue takes longer, in seconds. A last dribble could.
const LONGEST: f64 = 90.0;

#[derive(Clone, Debug)]
pub struct Playing {
    pub cue: Cue,
    /// Since its liquid was let go, which waits for the hand.
    seconds: Option<f64>,
    /// The time at which a burette can let its next drop go.
    next_drop: f64,
}

impl Playing {
    /// A dose that has yet to leave its bottle.
    pub fn unsent(&self) -> Mixture {
        match (self.cue.motion, self.seconds) {
            (Motion::Dose(dose), None) => dose,
            _ => Mixture::default(),
        }
    }
}

impl Animation {
    /// Queues a cue, and begins it if nothing else is under way.
    pub fn play(&mut self, mut cue: Cue) {
        if self.waiting.len() == MOST_WAITING {
            self.skip();
        }
        if let Some(last) = self.waiting.pop_back_if(|last| last.gives_way_to(&cue))
            && let (Motion::Dose(earlier), Motion::Dose(dose)) = (last.motion, &mut cue.motion)
        {
            *dose += earlier;
        }
        self.waiting.push_back(cue);
        self.watching = None;
        self.direct();
        self.refresh();
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some() || !self.waiting.is_empty()
    }

    /// Goes straight to the end of every cue.
    pub fn skip(&mut self) {
        let Some(last) = self
            .waiting
            .back()
            .or(self.playing.as_ref().map(|playing| &playing.cue))
        else {
            return;
        };
        // A measured pour ends with the vessel back in its place.
        let (after, order) = (
            last.after.clone(),
            last.order.filter(|order| !order.is_measured()),
        );
        let cues = self
            .playing
            .iter()
            .map(|playing| &playing.cue)
            .chain(&self.waiting);
        for news in cues.filter_map(|cue| cue.news.clone()) {
            push_event(&mut self.messages, news);
        }
        self.jump(&after, order);
    }

    /// Ends the cue that is playing if it is over, and begins the next.
    pub(super) fn direct(&mut self) {
        loop {
            match self.playing.take() {
                Some(playing) if self.is_over(&playing) => {
                    self.world.stop_flying();
                    self.match_liquids(&playing.cue.after);
                    playing
                        .cue
                        .news
                        .into_iter()
                        .for_each(|news| push_event(&mut self.messages, news));
                }
                Some(playing) if !self.is_overtaken(&playing) => {
                    self.playing = Some(playing);
                    return self.let_go_when_ready();
                }
                _ => {}
            }
            let Some(cue) = self.waiting.pop_front() else {
                return;
            };
            self.hand.give(cue.order);
            self.playing = Some(Playing {
                cue,
                seconds: None,
                next_drop: 0.0,
            });
        }
    }

    fn is_overtaken(&self, Playing { cue, seconds, .. }: &Playing) -> bool {
        let is_clear = match cue.motion {
            Motion::Dose(_) => *seconds >= Some(DROP_INTERVAL),
            Motion::Deliver(_) => *seconds >= Some(DROP_INTERVAL) && self.has_run(cue),
            _ => true,
        };
        is_clear
            && self
                .waiting
                .front()
                .is_some_and(|next| cue.gives_way_to(next))
    }

    fn has_run(&self, cue: &Cue) -> bool {
        self.contents(cue.vessel).volume <= cue.after.vessels[cue.vessel].volume
    }

    fn is_over(&self, Playing { cue, seconds, .. }: &Playing) -> bool {
        let Some(seconds) = *seconds else {
            return cue.motion == Motion::Move;
        };
        let (vessel, goal) = (
            &self.world.vessels[cue.vessel],
            cue.after.vessels[cue.vessel].volume,
        );
        let has_left = match cue.motion {
            Motion::Move | Motion::Dose(_) => true,
            Motion::Deliver(_) => self.has_run(cue),
            Motion::Pipette(..) | Motion::Invert => self.errand.is_none(),
            Motion::Fill => vessel.contents().volume == goal,
            Motion::Pour(_) if cue.order.is_some_and(|order| order.is_measured()) => {
                self.hand.order().is_none()
            }
            Motion::Pour(_) => self.hand.is_still() || vessel.contents().volume <= goal,
        };
        let is_running = self.world.vessels.iter().any(|vessel| vessel.flow() > 0.0);
        seconds > LONGEST || (has_left && !is_running && self.in_air() == 0.0)
    }

    fn let_go_when_ready(&mut self) {
        let Some(Playing {
            cue, seconds: None, ..
        }) = &self.playing
        else {
            return;
        };
        let cue = &cue.clone();
        let (vessel, after) = (cue.vessel, &cue.after);
        match cue.motion {
            Motion::Dose(dose) if self.send_for(cue) => {
                self.squeeze(dose);
                self.world.drain = Some(Drain::Into(vessel));
            }
            Motion::Pipette(..) if self.send_for(cue) => self.start_decanting(vessel, after),
            Motion::Invert if self.send_for(cue) => {}
            Motion::Deliver(_) if self.is_free() => {
                let table = Drain::At(self.layout[vessel].foot());
                self.world.drain = Some(self.layout.beneath(vessel).map_or(table, Drain::Into));
            }
            Motion::Pour(target) if self.hand.is_pouring() => {
                self.start_decanting(vessel, after);
                self.world.vessels[vessel].keeps = after.vessels[vessel].volume;
                self.world.drain = Some(Drain::Into(target));
                if after.spills[target] != self.spills[target] {
                    self.world.vessels[target].keeps = after.vessels[target].volume;
                    self.world.drain = Some(Drain::At(self.layout[target].foot()));
                }
            }
            Motion::Fill if self.can_fill(vessel, after) => {}
            _ => return,
        }
        self.playing
            .iter_mut()
            .for_each(|playing| playing.seconds = Some(0.0));
    }

    /// What leaves `vessel` from now on is the liquid above its sediment.
    fn start_decanting(&mut self, vessel: usize, after: &Liquids) {
        let settled = after.stations[vessel].settled();
        if settled > 0.0 && !std::mem::replace(&mut self.suspensions[vessel].is_decanting, true) {
            let clear = self.contents(vessel).supernatant(settled);
            self.world.vessels[vessel].react(clear);
        }
    }

    /// Once the vessel is back, or leans no further than the new level allows.
    fn can_fill(&self, vessel: usize, after: &Liquids) -> bool {
        match self.hand.leaning(vessel) {
            Some(tilt) => {
                tilt.abs()
                    <= lean_limit(self.layout[vessel].glass, after.vessels[vessel].volume) + 1e-3
            }
            None => self.hand.held() != Some(vessel),
        }
    }

    /// One step of the cue that is playing, apart from its physics.
    pub(super) fn step_cue(&mut self) {
        let Some(Playing {
            cue,
            seconds: Some(seconds),
            next_drop,
        }) = &mut self.playing
        else {
            return;
        };
        *seconds += STEP;
        if let Motion::Deliver(opening) = cue.motion
            && *seconds >= *next_drop
        {
            let (now, burette, goal) = (*seconds, cue.vessel, cue.after.vessels[cue.vessel].volume);
            let wait = self.run_tap(burette, opening, goal);
            self.playing
                .iter_mut()
                .for_each(|playing| playing.next_drop = now + wait);
        } else if cue.motion == Motion::Fill {
            let (vessel, goal) = (
                &mut self.world.vessels[cue.vessel],
                cue.after.vessels[cue.vessel],
            );
            let (now, full) = (vessel.contents(), self.layout[cue.vessel].glass.capacity());
            let most =
                (12.0 * (goal.volume - now.volume).abs()).clamp(0.05 * full, 1.5 * full) * STEP;
            let next = goal.volume.clamp(now.volume - most, now.volume + most);
            vessel.set_contents(if goal.is_empty() { now } else { goal }.scaled_to(next));
        }
    }
}
