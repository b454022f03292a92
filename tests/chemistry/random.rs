//! Seeded mixtures of the whole shelf. Atoms and charges are counted from printed formulas.

use meniscus::chemistry::{
    Batch, LITRE, MILLILITRE, Mixture, Reagent, Surroundings, without_subscript,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::collections::BTreeMap;

/// Moles of each element. Citrate, phthalate and each dye count as one.
type Atoms = BTreeMap<String, f64>;

fn add_atoms(atoms: &mut Atoms, formula: &str, moles: f64) {
    if let Some(dye) = formula
        .split([',', '·'])
        .next()
        .filter(|name| name.starts_with(char::is_lowercase))
    {
        *atoms.entry(dye.into()).or_default() += moles;
        return add_atoms(atoms, formula.split_once('·').unwrap_or_default().1, moles);
    }
    let plain = formula.replace("(aq)", "").replace("(s)", "");
    let mut letters = plain.chars().map(without_subscript).peekable();
    let mut groups = vec![Vec::<(String, f64)>::new()];
    while let Some(letter) = letters.next() {
        let found = match letter {
            '(' => {
                groups.push(Vec::new());
                continue;
            }
            ')' => groups.pop().unwrap(),
            'A'..='Z' => {
                let rest = std::iter::from_fn(|| letters.next_if(char::is_ascii_lowercase));
                vec![(std::iter::once(letter).chain(rest).collect(), 1.0)]
            }
            _ => continue,
        };
        let digits: String = std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)).collect();
        let times = digits.parse().unwrap_or(1.0);
        groups
            .last_mut()
            .unwrap()
            .extend(found.into_iter().map(|(name, n)| (name, n * times)));
    }
    for (element, count) in groups.concat() {
        *atoms.entry(element).or_default() += count * moles;
    }
}

fn add_reagent(atoms: &mut Atoms, reagent: Reagent, moles: f64) {
    let parts: &[(&str, f64)] = match reagent.id() {
        "citric-acid" => &[("Cit", 1.0)],
        "KHP" => &[("KPht", 1.0)],
        "methyl-orange" | "bromothymol-blue" => &[(reagent.name(), 1.0), ("Na", 1.0)],
        "crystal-violet" => &[(reagent.name(), 1.0), ("Cl", 1.0)],
        "phenolphthalein" | "starch" => &[(reagent.name(), 1.0)],
        "universal-indicator" => &[
            ("thymol blue", 0.023),
            ("methyl red", 0.099),
            ("bromothymol blue", 0.206),
            ("phenolphthalein", 0.672),
            ("Na", 0.431),
        ],
        _ => &[(reagent.formula(), 1.0)],
    };
    parts
        .iter()
        .for_each(|(formula, count)| add_atoms(atoms, formula, count * moles));
}

fn charge(formula: &str) -> f64 {
    let size = "²³⁴⁵"
        .chars()
        .position(|digit| formula.contains(digit))
        .map_or(1, |past| past + 2);
    size as f64 * (f64::from(formula.ends_with('⁺')) - f64::from(formula.ends_with('⁻')))
}

/// From a reagent's limit down to a thousand-billionth of it, with round amounts that meet at
/// exact equivalence.
fn additions(most: usize) -> impl Strategy<Value = Vec<Batch>> {
    let decades = prop_oneof![Just(1.0), 0.0..2.0, 0.0..12.0f64];
    let ml = prop_oneof![Just(5.0), 0.01..10.0];
    let addition = (0..Reagent::COUNT, decades, ml).prop_map(|(index, decades, ml)| {
        let (reagent, share) = (Reagent::ALL[index], 10f64.powf(-decades));
        let mut batch = Batch::from(
            Mixture::of(reagent, reagent.max_molarity() * share, ml * MILLILITRE).unwrap(),
        );
        batch.powder.grams[index] = f64::from(reagent.is_lump()) * share.max(1e-4);
        batch
    });
    prop::collection::vec(addition, 1..most)
}

fn together(additions: &[Batch]) -> Batch {
    let mut whole = Batch::from(additions.iter().map(|part| part.liquid).sum::<Mixture>());
    for (reagent, _, grams) in additions.iter().flat_map(|part| part.powder.parts()) {
        whole.powder.grams[reagent.index()] += grams;
    }
    whole
}

fn add_lumps(atoms: &mut Atoms, batch: &Batch) {
    for (reagent, crystals, grams) in batch.powder.parts() {
        add_reagent(atoms, reagent, grams / crystals.grams_per_mole);
    }
}

/// Water and the gases hold hydrogen and oxygen, so the balance checks those two, with the carbon
/// that has left.
fn check_conserved(start: &Batch, end: &Batch) -> Result<(), TestCaseError> {
    let (solution, litres) = (end.solve(), end.liquid.volume / LITRE);
    prop_assert!(
        solution
            .caveats()
            .iter()
            .all(|caveat| !caveat.reason.contains("not be found"))
    );
    let (mut given, mut held) = (Atoms::new(), Atoms::new());
    (start.liquid.reagents())
        .for_each(|(reagent, molarity)| add_reagent(&mut given, reagent, molarity * litres));
    (solution.species()).for_each(|(name, molarity)| add_atoms(&mut held, name, molarity * litres));
    solution
        .solids()
        .for_each(|(name, moles)| add_atoms(&mut held, name, moles));
    add_lumps(&mut given, start);
    add_lumps(&mut held, end);
    let mut gas_grams = 0.0;
    for (formula, grams_per_mole, moles) in end.gas.parts() {
        add_atoms(&mut held, formula.trim_end_matches("(g)"), moles);
        gas_grams += grams_per_mole * moles;
    }
    for (element, &given) in given
        .iter()
        .filter(|(element, _)| !["H", "O"].contains(&element.as_str()))
    {
        let held = held.get(element).copied().unwrap_or(0.0);
        // A solid under a nanomole in a litre is not listed.
        prop_assert!(
            (held - given).abs() <= 1e-10 * given + 4e-9 * litres,
            "{element}: {held} of {given}"
        );
    }
    let grams = |batch: &Batch| batch.liquid.grams() + batch.powder.total_grams();
    prop_assert!((grams(start) - grams(end) - gas_grams).abs() < 1e-9);
    let net: f64 = solution.species().map(|(name, c)| c * charge(name)).sum();
    let gross: f64 = solution.species().map(|(_, c)| c).sum();
    prop_assert!(net.abs() < 1e-9 * gross + 1e-12, "net charge {net}");
    Ok(())
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn every_mixture_converges_and_conserves_each_element_its_charge_and_its_energy(additions in additions(24)) {
        let (first, second) = additions.split_at(additions.len() / 2);
        let [mut batch, added] = [together(first), Batch::from(together(second).liquid)];
        let mut start = batch;
        start.liquid += added.liquid;
        let enthalpy = batch.enthalpy() + added.enthalpy();
        batch.pour_in(added.liquid);
        batch.settle();
        check_conserved(&start, &batch)?;
        if batch.liquid.celsius() < 99.999 {
            prop_assert!((batch.enthalpy() - enthalpy).abs() < 1e-6, "{} kJ of {enthalpy}", batch.enthalpy());
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn time_conserves_each_element_and_does_not_depend_on_its_steps(additions in additions(7)) {
        let start = Batch { surroundings: Surroundings::InsulatedCup, ..together(&additions) };
        let mut whole = start;
        whole.settle();
        let mut stepped = whole;
        whole.advance(120.0);
        (0..12).for_each(|_| stepped.advance(10.0));
        check_conserved(&start, &whole)?;
        prop_assert!((whole.liquid.celsius() - stepped.liquid.celsius()).abs() < 0.02);
        prop_assert!((whole.gas.volume() - stepped.gas.volume()).abs() <= 1e-3 * whole.gas.volume() + 1e-11, "{} m³ of {}", stepped.gas.volume(), whole.gas.volume());
    }

    #[test]
    fn the_order_of_adding_does_not_change_an_equilibrium(
        (first, second) in additions(24).prop_flat_map(|a| (Just(a.clone()), Just(a).prop_shuffle()))
    ) {
        let [first, second] = [first, second].map(|all| together(&all).liquid.solve());
        prop_assert!((first.ph() - second.ph()).abs() < 1e-4);
        prop_assert!((first.solid_moles() - second.solid_moles()).abs() < 1e-10);
    }

    #[test]
    fn every_colour_is_inside_the_gamut(additions in additions(24), path in 0.0..0.1f32) {
        let light = together(&additions).solve().transmittance(path);
        prop_assert!(light.iter().all(|channel| (0.0..=1.0).contains(channel)), "{light:?}");
    }
}
