//! The ready lessons. `lesson=ID` in a link stands for one, so a lesson's set-up never changes.

use super::Setup;
use crate::link;
use crate::options::{Refusal, typed};
use crate::scenes::Document;
use crate::scenes::bench::layout::CLEAN_TUBE;

pub struct Lesson {
    pub id: &'static str,
    pub title: &'static str,
    instructions: &'static str,
    /// How it differs from the opening bench, as a link.
    set_up: &'static str,
    /// The vessel whose strength the student is to find.
    unknown: Option<&'static str>,
    /// As a link gives it.
    camera: &'static str,
}

const AT_THE_FLASK: &str = "18_26_150_130_34_-45_35";

pub const LESSONS: [Lesson; 6] = [
    Lesson {
        id: "strong-acid",
        title: "Titrate a strong acid",
        instructions: "The flask holds 10 mL of 0.1 M HCl and some phenolphthalein. Add NaOH a \
            millilitre at a time, then drop by drop once the pink clouds linger, swirling as you \
            go. At what volume does the pink stay, and how far does the pH jump?",
        set_up: "flask=10 HCl:0.1 phenolphthalein:0.00006&beaker=0&picked=flask",
        unknown: None,
        camera: AT_THE_FLASK,
    },
    Lesson {
        id: "weak-acid",
        title: "Titrate a weak acid",
        instructions: "The flask holds 10 mL of 0.1 M acetic acid and some phenolphthalein. \
            Titrate it with NaOH, and read the pH half way to the end point: it is close to the \
            acid’s pKa. Why is the curve so flat there, and why is the end point above pH 7?",
        set_up: "flask=10 CH3COOH:0.1 phenolphthalein:0.00006&beaker=0&picked=flask",
        unknown: None,
        camera: AT_THE_FLASK,
    },
    Lesson {
        id: "standardise",
        title: "Standardise an alkali",
        instructions: "The burette holds NaOH of about 0.1 M. Find its true strength.\n\
            1. Put the volumetric flask on the balance, tare, and add about 1.6 g of solid H₂C₂O₄·2H₂O (126.07 g/mol).\n\
            2. Make it up to the mark, and invert it.\n\
            3. Pipette 25 mL into the flask, and add 3 drops of phenolphthalein.\n\
            4. Read the burette. Run it in, swirling, to the first pink that lasts, and read it again.\n\
            Each mole of the acid takes two of NaOH. The beaker has more NaOH.",
        set_up: "layout=volumetric-flask_250_-60_-30,flask_100_110_10,burette_50_110_10,\
            beaker_150_205_-20,balance_-170_-10&burette=52.15 NaOH:0.1043&beaker=120 NaOH:0.1043\
            &picked=volumetric-flask&dispenser=H2C2O4:0.05&hide-volumes",
        unknown: Some("burette"),
        camera: "0_14_520_20_105_0_35",
    },
    Lesson {
        id: "beers-law",
        title: "Beer’s law: a dilution series",
        instructions: "Tubes 1 to 5 hold permanganate from 0.05 to 0.4 mM. Pick each in turn, read \
            its absorbance at 526 nm, and plot that against its concentration. Then use your line \
            to find the concentration in the front tube.",
        set_up: "tube-1=7 KMnO4:0.00005&tube-2=7 KMnO4:0.0001&tube-3=7 KMnO4:0.0002\
            &tube-4=7 KMnO4:0.0003&tube-5=7 KMnO4:0.0004&clean-tube=7 KMnO4:0.00014\
            &cylinder=0&beaker=0&flask=0&picked=tube-1&dispenser=H2O:0&instrument=spectrum",
        unknown: Some(CLEAN_TUBE),
        camera: "0_16_205_2_40_25_35",
    },
    Lesson {
        id: "copper-ammonia",
        title: "Copper and ammonia",
        instructions: "Add ammonia to the pale blue copper sulfate drop by drop, and it clouds with \
            copper hydroxide. Go on a millilitre at a time until it clears to the deep blue of \
            Cu(NH₃)₄²⁺. Then choose HCl, make it 6 M, and bring the pale blue back.",
        set_up: "clean-tube=3 CuSO4:0.1&tube-1=0&tube-2=0&tube-3=0&tube-4=0&tube-5=0\
            &picked=clean-tube&dispenser=NH3:3&instrument=species",
        unknown: None,
        camera: "0_18_135_11_36_62_35",
    },
    Lesson {
        id: "chromate",
        title: "Chromate and dichromate",
        instructions: "Add acid to the yellow chromate, 0.1 mL at a time, and watch 2 CrO₄²⁻ + 2 H⁺ ⇌ \
            Cr₂O₇²⁻ + H₂O move to the orange side. Then choose NaOH, make it 2 M, and push it \
            back. Which way will water alone move it?",
        set_up: "flask=20 K2CrO4:0.1&beaker=20 K2CrO4:0.1&picked=flask&dispenser=HCl:2\
            &instrument=species",
        unknown: None,
        camera: "14_22_165_110_33_-33_35",
    },
];

impl Lesson {
    pub fn called(id: &str) -> Result<&'static Self, Refusal> {
        Ok(&LESSONS[typed::choice(id, LESSONS.iter().map(|lesson| lesson.id))?])
    }

    pub fn setup(&self) -> Setup {
        let query = format!("{}&lab&camera={}", self.set_up, self.camera);
        let mut setup = Setup::default().with(&link::decode(&query), &mut Vec::new());
        setup.instructions = self.instructions.into();
        if let Some(id) = self.unknown {
            (setup.layout.index_of(id))
                .and_then(|vessel| setup.mark_unknown(vessel))
                .expect("a lesson's unknown holds a reagent");
        }
        setup
    }
}
