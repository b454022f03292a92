//! Recording a tune as it is played, and playing one back with the helix following.

use super::helix::place;
use super::tune::{Beat, LONGEST_REST, MELODIES, MOST_NOTES, Tune};
use super::{Strike, Xylophone};
use crate::options::Refusal;
use crate::refusal;
use crate::scenes::{Chip, Control};
use std::rc::Rc;

/// A recording keeps no more than this of the wait for its first note, in ms.
const LONGEST_LEAD_IN: u32 = 1000;
/// The helix sets out for a note this many seconds before it is due.
const FORESIGHT: f64 = 0.4;
/// It brings the note within this many places of the middle.
const IN_VIEW: f64 = 4.5;
/// Seconds for which a tune's last note is heard, and the helix stays with it.
const RING_OUT: f64 = 2.0;
const OWN: &str = "own";

pub struct Recording {
    started: f64,
    /// Each strike as it was heard: the second, the bar and the strength.
    strikes: Vec<(f64, usize, f32)>,
}

impl Recording {
    /// Times are rounded from the start, so that no error adds up.
    fn beats(mut self) -> Rc<[Beat]> {
        self.strikes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut last_ms, mut longest) = (0, LONGEST_LEAD_IN);
        let beat = |&(seconds, bar, strength): &(f64, usize, f32)| {
            let ms = (1e3 * (seconds - self.started)).round() as u32;
            let wait = ms - std::mem::replace(&mut last_ms, ms);
            Beat {
                wait_ms: wait.min(std::mem::replace(&mut longest, LONGEST_REST)),
                bar,
                strength_percent: (100.0 * strength).round() as u8,
            }
        };
        self.strikes.iter().map(beat).collect()
    }
}

pub struct Playback {
    beats: Rc<[Beat]>,
    next: usize,
    /// Seconds since the last beat was due.
    waited: f64,
    /// How far it has scrolled the helix.
    pub followed: f64,
}

fn wait_of(beat: &Beat) -> f64 {
    f64::from(beat.wait_ms) / 1e3
}

impl Xylophone {
    /// A strike by the visitor, which a recording keeps.
    pub(super) fn strike(&mut self, strike: Strike) {
        self.instrument.strike(strike);
        let Some(Recording { strikes, .. }) = &mut self.recording else {
            return;
        };
        let heard = self.now + f64::from(strike.delay);
        strikes.push((heard, strike.bar, strike.strength));
        if strikes.len() == MOST_NOTES {
            self.record(false);
            self.message = Some(format!("A tune holds {MOST_NOTES} notes, so it ends here."));
        }
    }

    /// A recording takes the tune's place when it ends, unless nothing was played.
    pub(super) fn record(&mut self, on: bool) {
        if on {
            self.playback = None;
            self.message = Some("Recording. Play the bars.".into());
            self.recording.get_or_insert(Recording {
                started: self.now,
                strikes: Vec::new(),
            });
        } else if let Some(beats) = self.recording.take().map(Recording::beats) {
            self.message = Some(match beats.len() {
                0 => "Nothing was played.".into(),
                1 => "Recorded 1 note, which the link keeps.".into(),
                count => format!("Recorded {count} notes, which the link keeps."),
            });
            if !beats.is_empty() {
                self.tune = Tune::Recorded(beats);
            }
        }
    }

    pub(super) fn play(&mut self) -> Result<(), Refusal> {
        let is_recorded = (self.recording.as_ref()).is_some_and(|own| !own.strikes.is_empty());
        if self.tune == Tune::None && !is_recorded {
            return Err(refusal!("There is no tune yet. Record one, or choose one."));
        }
        self.record(false);
        self.start_tune();
        Ok(())
    }

    pub(super) fn start_tune(&mut self) {
        self.playback = (self.tune != Tune::None).then(|| Playback {
            beats: self.tune.beats(&self.instrument),
            next: 0,
            waited: 0.0,
            followed: 0.0,
        });
    }

    pub(super) fn tune_seconds(&self) -> Option<f64> {
        let beats = self.tune.beats(&self.instrument);
        (!beats.is_empty()).then(|| beats.iter().map(wait_of).sum::<f64>() + RING_OUT)
    }

    /// Strikes the notes of the last `seconds`, each delayed by its own place in them.
    pub(super) fn play_for(&mut self, seconds: f64) {
        let Some(mut playback) = self.playback.take() else {
            return;
        };
        playback.waited += seconds;
        while let Some(beat) = playback.beats.get(playback.next)
            && wait_of(beat) < playback.waited
        {
            playback.next += 1;
            playback.waited -= wait_of(beat);
            self.instrument.strike(Strike {
                delay: (seconds - playback.waited) as f32,
                ..self.tap_of(beat.bar, f32::from(beat.strength_percent) / 100.0)
            });
            self.instrument.bars[beat.bar].age = playback.waited as f32;
        }
        let coming = &playback.beats[playback.next..];
        let mut until = -playback.waited;
        let is_soon = |beat: &&Beat| {
            until += wait_of(beat);
            until < FORESIGHT
        };
        // The soonest has the last word.
        for beat in coming[..coming.iter().take_while(is_soon).count()]
            .iter()
            .rev()
        {
            let place = place(
                beat.bar,
                self.target_phase + self.scrubbed() + playback.followed,
            );
            playback.followed += place.clamp(-IN_VIEW, IN_VIEW) - place;
        }
        self.playback = (!coming.is_empty() || playback.waited < RING_OUT).then_some(playback);
    }

    pub(super) fn tune_controls(&self) -> Vec<Control> {
        let named = MELODIES.iter().map(|melody| (melody.id, melody.title));
        let own = matches!(self.tune, Tune::Recorded(_)).then_some((OWN, "Recorded"));
        let chip = |(id, title): (&str, &str)| Chip {
            id: id.into(),
            label: title.into(),
            color: String::new(),
        };
        let button = |label, action, main| Control::Button {
            label,
            action,
            main,
        };
        let mut controls = vec![
            Control::Chips {
                label: "Tune",
                action: "play",
                argument: "tune",
                chosen: own.map_or_else(|| self.tune.to_string(), |_| OWN.into()),
                chips: own.into_iter().chain(named).map(chip).collect(),
            },
            match self.recording {
                Some(_) => button("End recording", "record", false),
                None => button("Record", "record", false),
            },
        ];
        controls.extend(match (&self.playback, &self.tune) {
            (_, Tune::None) => None,
            (None, _) => Some(button("Play the tune", "toggle", true)),
            (Some(_), _) => Some(button("Stop the tune", "toggle", true)),
        });
        controls
    }
}

/// What `play` is asked for. There is none if it is the scene's own.
pub fn asked_tune(text: &str) -> Result<Option<Tune>, Refusal> {
    (text != OWN).then(|| Tune::read(text)).transpose()
}
