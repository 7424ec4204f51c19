//! Edits a map at random and hides the edits among new ids, a new order and other number formats.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use roadlens_diff::{Change, ChangeKind, Subject};
use roadlens_testing::{SAMPLE_TOWN, open};

use crate::{changes, element::Element, lanelet2_edits, opendrive_edits, shared};

/// The variable `DIFF_SEEDS` asks for more.
const SEEDS: u64 = 5;
const EDITS_PER_SEED: usize = 12;
const ACCURACY: f64 = 0.01;

/// The change that an edit must give.
#[derive(Debug)]
pub struct Expected {
    pub kind: ChangeKind,
    pub subject: Subject,
    /// This is the old name, after any prefix. What is added has none.
    pub name: Option<String>,
    pub distance: f64,
    pub fields: &'static [&'static str],
}

impl Expected {
    pub fn added(subject: Subject) -> Self {
        Self { kind: ChangeKind::Added, subject, name: None, distance: 0.0, fields: &[] }
    }

    pub fn removed(subject: Subject, name: &str) -> Self {
        Self { kind: ChangeKind::Removed, name: Some(name.into()), ..Self::added(subject) }
    }

    pub fn moved(subject: Subject, name: &str, distance: f64) -> Self {
        Self { kind: ChangeKind::Moved, distance, ..Self::removed(subject, name) }
    }

    pub fn changed(subject: Subject, name: &str, fields: &'static [&'static str]) -> Self {
        Self { kind: ChangeKind::Changed, fields, ..Self::removed(subject, name) }
    }

    /// With `is_undone`, the change is one from the edited map back to the first.
    fn is_met_by(&self, change: &Change, is_undone: bool) -> bool {
        let (name, kind) = match (is_undone, change.kind) {
            (false, kind) => (&change.old, kind),
            (true, ChangeKind::Added) => (&change.new, ChangeKind::Removed),
            (true, ChangeKind::Removed) => (&change.new, ChangeKind::Added),
            (true, kind) => (&change.new, kind),
        };
        (kind, change.subject) == (self.kind, self.subject)
            && name.as_deref().map(|name| name.split_once(':').map_or(name, |it| it.1)) == self.name.as_deref()
            && (change.distance.unwrap_or(0.0) - self.distance).abs() <= ACCURACY
            // A new limit for all is also one for each user who had another.
            && change.fields.iter().filter(|field| !field.starts_with("speed_limit:")).eq(self.fields)
    }
}

/// An edit gives up, with the map as it was, where its random choice does not suit it. The set has the ids that earlier
/// edits have used.
pub type Edit = fn(&mut Element, &mut BTreeSet<String>, &mut Rng) -> Option<Vec<Expected>>;

pub struct Format {
    pub edits: &'static [Edit],
    /// Gives the attributes of an element that hold ids, each with the sort of thing that it names.
    pub ids: fn(&Element) -> Vec<(&'static str, String)>,
    pub numbers: &'static [&'static str],
}

/// The ids are dealt out again among their owners, so that an old name now means something else.
fn renumber(map: &mut Element, format: &Format, random: &mut Rng) {
    let mut ids = BTreeSet::new();
    map.visit(&mut |it| {
        let own = (format.ids)(it).into_iter().filter(|(name, _)| *name == "id");
        ids.extend(own.map(|(name, sort)| (sort, it.get(name).to_owned())));
    });
    let (ids, mut dealt) = (Vec::from_iter(ids), HashMap::new());
    for of_sort in ids.chunk_by(|a, b| a.0 == b.0) {
        let mut others: Vec<_> = of_sort.iter().map(|(_, id)| id).collect();
        random.shuffle(&mut others);
        dealt.extend(of_sort.iter().zip(others));
    }
    map.visit(&mut |it| {
        for (name, sort) in (format.ids)(it) {
            dealt.get(&(sort, it.get(name).to_owned())).into_iter().for_each(|id| it.set(name, id));
        }
    });
}

fn respell_numbers(map: &mut Element, format: &Format) {
    map.visit(&mut |it| {
        for (_, value) in it.attributes.iter_mut().filter(|(name, _)| format.numbers.contains(&name.as_str())) {
            *value = value.parse().map_or(value.clone(), |number: f64| format!("{number:.14E}"));
        }
    });
}

fn mismatches(found: Vec<Change>, expected: &[Expected], is_undone: bool) -> Vec<String> {
    let (mut open, mut lines) = (Vec::from_iter(expected), Vec::new());
    for change in found {
        match open.iter().position(|it| it.is_met_by(&change, is_undone)) {
            Some(at) => _ = open.remove(at),
            None => lines.push(format!("not made: {}", change.message)),
        }
    }
    lines.into_iter().chain(open.into_iter().map(|it| format!("not found: {it:?}"))).collect()
}

/// The first seed makes no edit, and every third keeps the ids.
fn finds_exactly_the_edits(format: &Format, names: &[&str], own: Option<&str>) {
    let texts = names.iter().filter_map(|name| Some((*name, shared(&format!("maps/{name}"))?)));
    let (mut faults, mut used_edits, mut maps) = (Vec::new(), BTreeSet::new(), 0);
    for (name, text) in texts.chain(own.map(|text| ("our own", text.into()))) {
        let (old, tree) = (open(&text), Element::parse(&text));
        maps += 1;
        for seed in 0..std::env::var("DIFF_SEEDS").map_or(SEEDS, |count| count.parse().unwrap()) {
            let (mut map, mut taken, random) = (tree.clone(), BTreeSet::new(), &mut Rng::with_seed(seed));
            let mut expected = Vec::new();
            for index in (0..format.edits.len()).cycle().take(if seed == 0 { 0 } else { EDITS_PER_SEED }) {
                let made = (0..20).find_map(|_| format.edits[index](&mut map, &mut taken, random));
                used_edits.extend(made.is_some().then_some(index));
                expected.extend(made.into_iter().flatten());
            }
            if seed % 3 != 2 {
                renumber(&mut map, format, random);
            }
            respell_numbers(&mut map, format);
            random.shuffle(&mut map.children);
            map.children.sort_by_key(|it| tree.children.iter().position(|first| first.name == it.name));
            let new = open(map.to_string());
            for (is_undone, found) in [(false, changes(&old, &new)), (true, changes(&new, &old))] {
                let way = if is_undone { ", undone" } else { "" };
                let lines = mismatches(found, &expected, is_undone).into_iter();
                faults.extend(lines.map(|line| format!("{name}, seed {seed}{way}: {line}")));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(maps < names.len() || used_edits.len() == format.edits.len(), "only edits {used_edits:?} were made");
}

#[test]
fn in_opendrive() {
    let maps = [
        "opendrive/carla/Town01.xodr",
        "opendrive/carla/Town03.xodr",
        "opendrive/carla/Town05.xodr",
        "opendrive/carla-2020/Town10HD.xodr",
        "opendrive/esmini/multi_intersections.xodr",
        "opendrive/3dms-providentia/test_map_opendrive_1_6.xodr",
        "opendrive/sumo/chatt.xodr",
    ];
    finds_exactly_the_edits(&opendrive_edits::FORMAT, &maps, Some(SAMPLE_TOWN));
}

#[test]
fn in_lanelet2() {
    let maps = [
        "lanelet2/scenario_simulator/kashiwanoha.osm",
        "lanelet2/autoware_validator/sample_map.osm",
        "lanelet2/autoware_core/intersection.osm",
        "lanelet2/fzi/mapping_example.osm",
        "lanelet2/autoware_mini/tartu_demo.osm",
    ];
    finds_exactly_the_edits(&lanelet2_edits::FORMAT, &maps, None);
}
