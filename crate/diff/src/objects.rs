//! Compares objects, signals and the controllers that group signals.

mod counterparts;
mod matching;

use std::collections::{HashMap, HashSet};

use glam::{DVec2, DVec3};
use roadlens_geometry::{Tolerance, rounded};
use roadlens_network::{Face, Inscription, Item, Look, Model, Network, ObjectId, ObjectKind, Part, SignalId};

pub use self::counterparts::Counterparts;
use self::matching::{Candidate, match_up};
use crate::{
    Change, NEW, OLD, Subject, change::Differences, comparison::Comparison, pairing::Pairing, polylines::Polylines,
};

const COARSE: Tolerance = Tolerance { distance: 0.25, heading: 0.2 };
/// Formats place an object by different points of it, so across formats it may lie this far aside.
const ACROSS_FORMATS: f64 = 0.5;
/// A head that turns by fewer radians has only moved.
const SAME_FACING: f64 = 0.5;

pub fn compare<'a>(comparison: &Comparison, pairing: &'a Pairing) -> (Counterparts<'a>, Vec<Change>) {
    let mut counterparts = Counterparts::new(comparison, pairing);
    let mut changes = Vec::new();
    let kinds: &[(Subject, Listing)] = match comparison.has_one_format {
        true => &[(Subject::Object, objects), (Subject::Signal, signals), (Subject::Signal, controllers)],
        false => &[(Subject::Object, landmarks)],
    };
    let tolerance = comparison.tolerance.max(if comparison.has_one_format { 0.0 } else { ACROSS_FORMATS });
    for (subject, listing) in kinds {
        let candidates = [OLD, NEW].map(|side| {
            let mut all = listing(comparison.networks[side]);
            for candidate in &mut all {
                candidate.shape.lines.iter_mut().flatten().for_each(|point| *point = comparison.placed(side, *point));
            }
            all
        });
        let fields = |counterparts: &Counterparts, items| fields(comparison, counterparts, items, &candidates);
        let (matches, alone) =
            match_up(comparison, pairing.trusts_names, tolerance, &candidates, &|items| fields(&counterparts, items));
        matches
            .iter()
            .for_each(|(indices, _)| counterparts.add([OLD, NEW].map(|side| candidates[side][indices[side]].item)));
        let alone = without_bounds(comparison, &candidates, alone).into_iter();
        changes.extend(alone.map(|(side, index)| comparison.alone(*subject, side, candidates[side][index].item)));
        // Tags can name other objects, which have their counterparts only now.
        for (indices, moved) in matches.into_iter().filter(|(_, found)| !found.is_empty()) {
            let found = Differences { values: fields(&counterparts, indices).values, ..moved };
            let items = [OLD, NEW].map(|side| Some(candidates[side][indices[side]].item));
            changes.extend((!found.is_empty()).then(|| comparison.change(*subject, items, found)));
        }
    }
    (counterparts, changes)
}

type Listing = fn(&Network) -> Vec<Candidate>;

fn bounds(network: &Network) -> HashSet<ObjectId> {
    network.lanes.iter().flat_map(|lane| lane.bounds.iter().flatten()).copied().collect()
}

/// The bounds of lanes are compared as the edges and markings of those.
fn own_objects(network: &Network) -> impl Iterator<Item = ObjectId> {
    let bounds = bounds(network);
    network.object_ids().filter(move |id| !bounds.contains(id))
}

/// Leaves out each line that the other version has as a bound, since it stays in the file when its lane is removed.
fn without_bounds(
    comparison: &Comparison,
    all: &[Vec<Candidate>; 2],
    mut alone: Vec<(usize, usize)>,
) -> Vec<(usize, usize)> {
    let mut shapes = HashMap::new();
    alone.retain(|&(side, index)| {
        let (own, other) = (&all[side][index], comparison.networks[1 - side]);
        let of_class = shapes.entry((side, &own.class)).or_insert_with(|| {
            let alike = bounds(other).into_iter().filter(|id| other[*id].type_name.eq_ignore_ascii_case(&own.class));
            let placed = |line: &Vec<_>| line.iter().map(|point| comparison.placed(1 - side, *point)).collect();
            Polylines::new(alike.flat_map(|id| other[id].lines.iter().map(placed)).collect())
        });
        !of_class.covers(&own.shape, comparison.tolerance) || !matches!(own.item, Item::Object(_))
    });
    alone
}

fn candidate(network: &Network, item: Item, has_own_place: bool) -> Candidate {
    let class = network.type_name(item).unwrap_or_default().to_ascii_lowercase();
    Candidate {
        item,
        class,
        shape: Polylines::new(network.item_lines(item, COARSE)),
        has_own_place,
        members: Vec::new(),
    }
}

fn objects(network: &Network) -> Vec<Candidate> {
    let is_apart = |id: &ObjectId| !network[*id].kind.is_signal_head() && network[*id].kind != ObjectKind::Controller;
    own_objects(network).filter(is_apart).map(|id| candidate(network, Item::Object(id), true)).collect()
}

/// Gives a signal's members that are objects of some kinds.
fn members_of(
    network: &Network,
    signal: SignalId,
    is_wanted: impl Fn(ObjectKind) -> bool,
) -> impl Iterator<Item = ObjectId> {
    network[signal].details.members.iter().filter_map(move |(_, member)| match member {
        Item::Object(id) if is_wanted(network[*id].kind) => Some(*id),
        _ => None,
    })
}

fn signals(network: &Network) -> Vec<Candidate> {
    let signal = |id: SignalId| {
        let head = members_of(network, id, ObjectKind::is_signal_head).next();
        let mut own = candidate(network, Item::Signal(id), head.is_some());
        if let Some(head) = head {
            // A post is our own addition, which comes and goes with the sign's height and with what is near it.
            own.shape.lines = match network[head].head() {
                Some(_) => network[head].parts().iter().take(1).flat_map(Part::lines).collect(),
                None => network.item_lines(Item::Object(head), COARSE),
            };
            own.shape.lines.push(vec![network[id].position]);
        }
        let lanes = network[id].lanes.iter().map(|lane| ("lanes".to_owned(), Item::Lane(*lane)));
        own.members = lanes.chain(network[id].details.members.iter().cloned()).collect();
        own
    };
    network.signal_ids().map(signal).collect()
}

fn controllers(network: &Network) -> Vec<Candidate> {
    let mut signals = HashMap::<_, Vec<_>>::new();
    for signal in network.signal_ids() {
        members_of(network, signal, |kind| kind == ObjectKind::Controller)
            .for_each(|id| signals.entry(id).or_default().push(signal));
    }
    let controller = |id: ObjectId| {
        let signals = signals.get(&id)?;
        Some(Candidate {
            shape: Polylines::new(signals.iter().map(|signal| vec![network[*signal].position]).collect()),
            members: signals.iter().map(|signal| ("signals".to_owned(), Item::Signal(*signal))).collect(),
            ..candidate(network, Item::Object(id), false)
        })
    };
    network.object_ids().filter_map(controller).collect()
}

/// Gives what stands beside the road in any format, each by its head or else by its middle.
fn landmarks(network: &Network) -> Vec<Candidate> {
    // A signal without a head is paint on the road, such as a stop line, and so is an object of lines and areas.
    let stands = |id: &ObjectId| match network[*id].look {
        Look::Signal(_) => network[*id].head().is_some(),
        Look::Object(ref parts) => !parts.iter().all(|part| matches!(part, Part::Line { .. } | Part::Area { .. })),
        Look::Barrier(_) => true,
        _ => false,
    };
    let landmark = |id: ObjectId| {
        let class = match network[id].head().map(|head| &head.model) {
            Some(Model::Light { .. }) => "light",
            Some(_) => "sign",
            None => "object",
        };
        let shape =
            Polylines::new(vec![vec![network[id].head().map_or_else(|| network[id].middle(), |head| head.position)]]);
        Candidate { item: Item::Object(id), class: class.into(), shape, has_own_place: true, members: Vec::new() }
    };
    own_objects(network).filter(stands).map(landmark).collect()
}

/// Gives the models of an item's parts, in which a sign's number or text shows.
fn models(network: &Network, item: Item) -> Vec<&Model> {
    let object = match item {
        Item::Signal(id) => members_of(network, id, ObjectKind::is_signal_head).next(),
        _ => None,
    };
    let parts = object.into_iter().flat_map(|id| network[id].parts());
    let models = parts.filter_map(|part| if let Part::Prop(prop) = part { Some(&prop.model) } else { None });
    models.filter(|model| matches!(model, Model::Sign(_) | Model::Text(_) | Model::Lettering(_))).collect()
}

/// Gives the direction in which a signal's head looks. Its outline does not tell its front from its back.
fn facing(comparison: &Comparison, side: usize, item: Item) -> Option<DVec2> {
    let (network, Item::Signal(id)) = (comparison.networks[side], item) else { return None };
    let head = network[members_of(network, id, ObjectKind::is_signal_head).next()?].head()?;
    let [back, front] = [DVec3::ZERO, head.rotation * DVec3::X].map(|it| comparison.placed(side, head.position + it));
    (front - back).truncate().try_normalize()
}

fn sign(face: &Face) -> String {
    match face {
        Face::Stop { is_chinese } => format!("stop{}", if *is_chinese { ", in Chinese" } else { "" }),
        Face::GiveWay(Inscription::None) => "give way".into(),
        Face::GiveWay(Inscription::English) => "give way, in English".into(),
        Face::GiveWay(Inscription::Chinese) => "give way, in Chinese".into(),
        Face::Speed(number) => format!("limit {number}"),
        Face::AmericanSpeed(number) => format!("limit {number} mph"),
        Face::EndOfSpeed(number) => number.map_or("end of limits".into(), |number| format!("end of limit {number}")),
        Face::Priority => "priority".into(),
        Face::NoEntry => "no entry".into(),
        Face::Board => "board".into(),
    }
}

fn face(models: Vec<&Model>) -> String {
    let words = models.into_iter().map(|model| match model {
        Model::Sign(face) => sign(face),
        Model::Text(text) | Model::Lettering(text) => text.clone(),
        _ => String::new(),
    });
    words.collect::<Vec<_>>().join(" ")
}

fn fields(
    comparison: &Comparison,
    counterparts: &Counterparts,
    indices: [usize; 2],
    all: &[Vec<Candidate>; 2],
) -> Differences {
    let (own, mut found) = ([OLD, NEW].map(|side| &all[side][indices[side]]), Differences::default());
    found.compare("type", own.map(|candidate| &candidate.class), String::clone);
    if !comparison.has_one_format {
        return found;
    }
    found.compare("face", [OLD, NEW].map(|side| models(comparison.networks[side], own[side].item)), face);
    if let [Some(old), Some(new)] = [OLD, NEW].map(|side| facing(comparison, side, own[side].item))
        && old.dot(new) < SAME_FACING.cos()
    {
        found.add("facing", [old, new].map(|it| format!("{}°", rounded(it.to_angle().to_degrees(), 0))));
    }
    counterparts.compare_tags(comparison, own.map(|candidate| candidate.item), &mut found);
    for role in roadlens_geometry::distinct(own.iter().flat_map(|it| &it.members).map(|(role, _)| role)) {
        let sets =
            own.map(|it| Vec::from_iter(it.members.iter().filter(|(own, _)| own == role).map(|(_, item)| *item)));
        if !counterparts.are_alike(&sets) {
            let mut names = [OLD, NEW].map(|side| comparison.names(side, sets[side].iter().copied()));
            if names[OLD] == names[NEW] {
                names[NEW] += " (elsewhere)";
            }
            found.add(&role.to_lowercase().replace(' ', "_"), names);
        }
    }
    found
}
