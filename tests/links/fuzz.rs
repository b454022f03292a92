//! Real links, mangled. `LINK_FUZZ_CASES=1000000` makes a long run.

use crate::formats::corpus;
use meniscus::link;
use meniscus::stage::Stage;
use proptest::prelude::*;
use proptest::sample::Index;
use std::sync::LazyLock;

static LINKS: LazyLock<Vec<String>> = LazyLock::new(|| {
    corpus()
        .iter()
        .map(|recorded| recorded["link"].as_str().unwrap().into())
        .collect()
});

const SCRAPS: &str = "[-+0-9.,:_*x@&=#%f]{0,3}|[0-9]{1,22}|e-?[0-9]{1,3}|\\PC{0,3}|×10\\^|&amp;\
    |&layout=(none|((flask|beaker|tube-[1-7])_(14|40|50)_-?[0-9]{1,3}_-?[0-9]{1,2},?){1,5})\
    |&(over|picked|into-flask)=(flask|beaker|tube-[1-5])|&(tilt|time|phase|spilt-flask|refill-tube-1|beaker)=-?[0-9]{1,3}";

/// Each edit replaces a few characters with a scrap.
fn mangled(text: &str, edits: &[(Index, usize, String)]) -> String {
    edits
        .iter()
        .fold(text.to_owned(), |text, (at, length, scrap)| {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            [
                &text[..start],
                scrap,
                &text[text.ceil_char_boundary(start + length)..],
            ]
            .concat()
        })
}

proptest! {
    #![proptest_config(crate::common::seeded(
        std::env::var("LINK_FUZZ_CASES").map_or(500, |count| count.parse().unwrap())
    ))]

    #[test]
    fn a_mangled_link_opens_as_some_state_that_reopens(
        which: Index,
        is_inside: bool,
        edits in prop::collection::vec((any::<Index>(), 0..6usize, SCRAPS), 1..6),
    ) {
        let whole = which.get(&LINKS);
        let link = if is_inside {
            // With a sound checksum, so that what it holds is read too.
            let mut parameters = link::read(whole).unwrap().parameters;
            parameters.retain(|(name, _)| !["scene", "format", "packed"].contains(&&**name));
            let inside = link::decode(&mangled(&link::encode(&parameters), &edits));
            link::write(Stage::open(whole).unwrap().entry.id, Vec::new(), inside)
        } else {
            mangled(whole, &edits)
        };
        let mut stage = Stage::open(&link).unwrap();
        stage.advance(0.02);
        prop_assert!(stage.readings().is_object());
        crate::assert_reopens(&link);
    }
}
