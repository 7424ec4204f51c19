//! Valid maps, damaged in the ways that editors and converters damage them.

use std::{cell::Cell, ops::Range};

use proptest::{
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed, TestRunner},
};

use crate::{exercise, one_file, tables};

const SAMPLE_TOWN: &str = include_str!("../../../../static/sample-town.xodr");
const EVERY_RECORD: &str = include_str!("../seeds/opendrive/every-record.xodr");
const FORK: &str = include_str!("../../../../tests/maps/fork.osm");
const TABLES: &str = include_str!("../seeds/vectormap/tables.txt");
const APOLLO_TEXT: &str = include_str!("../../../../tests/maps/base_map.txt");
const APOLLO_BINARY: &[u8] = include_bytes!("../seeds/apollo/base_map.bin");
const APOLLO_DIALECT: &str = include_str!("../seeds/apollo/base_map.xml");

const ODD_VALUES: [&str; 16] = [
    "",
    "0",
    "-0",
    "-1",
    "2",
    "0.5",
    "1,5",
    "NaN",
    "inf",
    "1e308",
    "-1e9",
    "1e-300",
    "1e-9",
    "99999",
    "text",
    "-2147483648",
];

#[derive(Clone, Copy, Debug)]
enum Damage {
    Drop,
    Swap,
    Repeat,
    Corrupt,
}

/// What is done, whether to elements or to their parts, and to which two.
type Mutation = (Damage, bool, Index, Index);

fn mutations(most: usize) -> impl Strategy<Value = Vec<Mutation>> {
    let damage = prop::sample::select(&[Damage::Drop, Damage::Swap, Damage::Repeat, Damage::Corrupt][..]);
    prop::collection::vec((damage, any::<bool>(), any::<Index>(), any::<Index>()), 1..=most)
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

fn apply(text: &mut String, places: &[Range<usize>], (damage, _, first, second): Mutation) {
    if places.is_empty() {
        return;
    }
    let (one, other) = (first.get(places).clone(), second.get(places).clone());
    match damage {
        Damage::Drop => text.replace_range(one, ""),
        Damage::Repeat => text.insert_str(one.end, &String::from(&text[other])),
        Damage::Corrupt => text.replace_range(one, ODD_VALUES[second.index(ODD_VALUES.len())]),
        Damage::Swap => {
            let (early, late) = if one.start < other.start { (one, other) } else { (other, one) };
            if early.end <= late.start {
                let swapped = [late.clone(), early.end..late.start, early.clone()].map(|part| &text[part]).concat();
                text.replace_range(early.start..late.end, &swapped);
            }
        }
    }
}

/// The result is still well formed.
fn damaged_xml(text: &str, mutations: Vec<Mutation>) -> Vec<u8> {
    let mut text = text.to_owned();
    for mutation @ (damage, on_elements, ..) in mutations {
        let document = roxmltree::Document::parse(&text).unwrap();
        let elements = document.root_element().descendants().skip(1).filter(|node| node.is_element());
        let places: Vec<_> = match damage {
            _ if on_elements => elements.map(|element| element.range()).collect(),
            Damage::Drop => elements.flat_map(|element| element.attributes()).map(|each| each.range()).collect(),
            _ => elements.flat_map(|element| element.attributes()).map(|each| each.range_value()).collect(),
        };
        apply(&mut text, &places, mutation);
    }
    text.into_bytes()
}

fn damaged_tables(mutations: Vec<Mutation>) -> Vec<u8> {
    let mut text = TABLES.to_owned();
    for mutation @ (_, on_rows, ..) in mutations {
        let ends = text.match_indices(if on_rows { &['\n'][..] } else { &['\n', ','] }).map(|(end, _)| end);
        let ends: Vec<_> = ends.collect();
        let places = ends.windows(2).map(|pair| pair[0] + usize::from(!on_rows)..pair[1]);
        apply(&mut text, &places.collect::<Vec<_>>(), mutation);
    }
    text.into_bytes()
}

/// The result is still well formed: whole records, or values, are damaged.
fn damaged_protobuf(mutations: Vec<Mutation>) -> Vec<u8> {
    let mut text = APOLLO_TEXT.to_owned();
    for (damage, on_records, first, second) in mutations {
        let on_records = on_records && !matches!(damage, Damage::Corrupt);
        let places: Vec<_> = if on_records {
            let ends: Vec<_> = text.match_indices("\n}\n").map(|(at, end)| at + end.len()).collect();
            ends.windows(2).map(|pair| pair[0]..pair[1]).collect()
        } else {
            let values = text.match_indices(": ").map(|(at, _)| at + 2).filter(|at| !text[*at..].starts_with("\"+"));
            values.map(|at| at..at + text[at..].find([' ', '\n']).unwrap()).collect()
        };
        let damage = if on_records || matches!(damage, Damage::Swap) { damage } else { Damage::Corrupt };
        let before = text.clone();
        apply(&mut text, &places, (damage, on_records, first, second));
        if text.contains(":  ") || text.contains(": \n") || text.contains("1,5") {
            text = before;
        }
    }
    text.into_bytes()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn damaged_apollo_text_is_drawn_checked_and_driven(mutations in mutations(12)) {
        prop_assert!(exercise(one_file("base_map.txt", &damaged_protobuf(mutations))));
    }

    #[test]
    fn a_damaged_apollo_dialect_is_drawn_checked_and_driven(mutations in mutations(12)) {
        prop_assert!(exercise(one_file("map", &damaged_xml(APOLLO_DIALECT, mutations))));
    }
}

/// A wrong length can swallow the records after it, so some are refused. Most damage costs one value or record.
#[test]
fn most_damaged_apollo_binaries_are_drawn_and_cut_ones_are_drawn_or_refused() {
    const CASES: u32 = 200;
    let (drawn, changes) = (Cell::new(0), prop::collection::vec(any::<(Index, u8)>(), 1..6));
    let outcome = TestRunner::new(seeded(CASES)).run(&(changes, any::<Index>()), |(changes, end)| {
        let mut bytes = APOLLO_BINARY.to_vec();
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        drawn.set(drawn.get() + u32::from(exercise(one_file("base_map.bin", &bytes))));
        exercise(one_file("base_map.bin", &bytes[..end.index(bytes.len())]));
        Ok(())
    });
    outcome.unwrap();
    assert!(drawn.get() > CASES / 2, "only {} of {CASES} are drawn", drawn.get());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_damaged_town_is_drawn_checked_and_driven(mutations in mutations(100)) {
        prop_assert!(exercise(one_file("map", &damaged_xml(SAMPLE_TOWN, mutations))));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn damaged_records_of_every_kind_are_drawn_checked_and_driven(mutations in mutations(12)) {
        prop_assert!(exercise(one_file("map", &damaged_xml(EVERY_RECORD, mutations))));
    }

    #[test]
    fn damaged_lanelets_are_drawn_checked_and_driven(mutations in mutations(12)) {
        prop_assert!(exercise(one_file("map", &damaged_xml(FORK, mutations))));
    }

    #[test]
    fn truncated_xml_is_refused(text in prop::sample::select(&[EVERY_RECORD, FORK][..]), end in any::<Index>()) {
        let text = text.trim_end().as_bytes();
        prop_assert!(!exercise(one_file("map", &text[..end.index(text.len())])));
    }
}

/// Damage to a header can cost a table that the map needs, so some are refused. Most damage is to a row.
#[test]
fn most_damaged_tables_are_drawn_and_truncated_ones_are_drawn_or_refused() {
    const CASES: u32 = 600;
    let drawn = Cell::new(0);
    let outcome = TestRunner::new(seeded(CASES)).run(&(mutations(12), any::<Index>()), |(mutations, end)| {
        let bytes = damaged_tables(mutations);
        let files = tables(&bytes);
        let (has_points, is_drawn) = (files.iter().any(|file| file.name == "point.csv"), exercise(files));
        prop_assert!(has_points || !is_drawn);
        drawn.set(drawn.get() + u32::from(is_drawn));
        exercise(tables(&bytes[..end.index(bytes.len())]));
        Ok(())
    });
    outcome.unwrap();
    assert!(drawn.get() > CASES / 2, "only {} of {CASES} are drawn", drawn.get());
}
