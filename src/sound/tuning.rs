//! Scales in equal temperament, with A4 at 440 Hz.

/// The semitones of each scale above its root.
pub const SCALES: [(&str, &[u8]); 9] = [
    ("pentatonic", &[0, 2, 4, 7, 9]),
    ("major", &[0, 2, 4, 5, 7, 9, 11]),
    ("minor", &[0, 2, 3, 5, 7, 8, 10]),
    ("chromatic", &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]),
    ("minor-pentatonic", &[0, 3, 5, 7, 10]),
    ("blues", &[0, 3, 5, 6, 7, 10]),
    ("dorian", &[0, 2, 3, 5, 7, 9, 10]),
    ("whole-tone", &[0, 2, 4, 6, 8, 10]),
    ("hirajoshi", &[0, 2, 3, 7, 8]),
];

/// Written with flats, because `#` would end a link's query.
pub const ROOTS: [&str; 12] = [
    "C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    pub semitones: &'static [u8],
    /// Semitones above C0.
    pub root: usize,
}

impl Tuning {
    pub fn semitones_above_root(&self, degree: usize) -> usize {
        let count = self.semitones.len();
        12 * (degree / count) + usize::from(self.semitones[degree % count])
    }

    fn semitone(&self, degree: usize) -> usize {
        self.root + self.semitones_above_root(degree)
    }

    /// The pitch `degree` notes of the scale above the root.
    pub fn hz(&self, degree: usize) -> f32 {
        440.0 * ((self.semitone(degree) as f32 - 57.0) / 12.0).exp2()
    }

    /// Such as "Eb5".
    pub fn name(&self, degree: usize) -> String {
        let semitone = self.semitone(degree);
        format!("{}{}", ROOTS[semitone % 12], semitone / 12)
    }
}
