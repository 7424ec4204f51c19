//! Items by their ids, given names and types.

use roadlens_geometry::SharedSort;
use roadlens_network::{Item, Look, ObjectKind};

use super::{Candidate, Key, MAX_CANDIDATES, Matches, Miss, Outcome, Word};
use crate::{
    Queries,
    listing::description,
    name_list::{Names, items},
};

/// The best quality comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MatchQuality {
    Id,
    Name,
    IdStart,
    NameStart,
    NamePart,
    TypeStart,
}

impl MatchQuality {
    fn reading(self) -> &'static str {
        ["an id", "a name", "the start of an id", "the start of a name", "a part of a name", "a type"][self as usize]
    }
}

/// `wanted` is in lower case.
fn quality(names: Names<&str>, wanted: &str) -> Option<MatchQuality> {
    let (id, name) = (names.id.to_lowercase(), names.given.to_lowercase());
    let tests = [
        (MatchQuality::Id, id == wanted),
        (MatchQuality::Name, name == wanted),
        (MatchQuality::IdStart, id.starts_with(wanted)),
        (MatchQuality::NameStart, name.starts_with(wanted)),
        (MatchQuality::NamePart, name.contains(wanted)),
        (MatchQuality::TypeStart, names.type_name.is_some_and(|name| starts_with_words(name, wanted))),
    ];
    tests.into_iter().find(|(_, holds)| *holds).map(|(quality, _)| quality)
}

/// `traffic light` is the start of `traffic_light` and of `trafficLight`.
fn starts_with_words(name: &str, wanted: &str) -> bool {
    let mut letters = name.chars().filter(|letter| *letter != '_').map(|letter| letter.to_ascii_lowercase());
    wanted.starts_with(char::is_alphabetic)
        && wanted.chars().filter(|letter| !['_', ' '].contains(letter)).all(|letter| letters.next() == Some(letter))
}

impl Queries {
    fn names(&self) -> Box<dyn Iterator<Item = Names<&str>> + '_> {
        let Some(stored) = &self.names else { return Box::new(items(&self.network)) };
        Box::new(stored.get().iter().map(|it| Names {
            item: it.item,
            id: &*it.id,
            given: &*it.given,
            type_name: it.type_name.as_deref(),
        }))
    }

    /// The match is certain where the text is an item's full name, or the whole id or given name of one item alone.
    pub(super) fn search_names(&self, text: &str) -> Matches {
        let (network, wanted) = (&self.network, text.to_lowercase());
        let own = network.find_item(text);
        let others = self.names().filter(|names| Some(names.item) != own);
        let mut found: Vec<_> = others.filter_map(|names| Some((quality(names, &wanted)?, names.item))).collect();
        found.order_by_key(|(quality, _)| *quality);
        let is_unique = found.partition_point(|(quality, _)| *quality <= MatchQuality::Name) == 1;
        // The item is looked up by its name, since a two-way lane has one for each direction.
        let first = own.zip(self.inspect(text)).map(|(item, found)| Candidate {
            title: found.id.clone(),
            note: description(network, item),
            reading: MatchQuality::Id.reading().into(),
            item: Some(found),
            point: None,
        });
        let count = found.len() + usize::from(first.is_some());
        let candidate = |(quality, item): &(MatchQuality, Item)| {
            Some(Candidate { reading: quality.reading().into(), ..self.item_candidate(*item)? })
        };
        let listed = first.into_iter().chain(found.iter().filter_map(candidate));
        let candidates: Vec<_> = listed.take(MAX_CANDIDATES).collect();
        let unlisted = (count - candidates.len()) as u32;
        Matches { candidates, unlisted, is_certain: own.is_some() || is_unique, miss: None }
    }

    /// Gives the items with an id: those that `fits` picks out, or else, in doubt, the others.
    pub(super) fn with_id(&self, id: &str, kind: &str, fits: impl Fn(Item) -> bool) -> Outcome {
        let all: Vec<_> = self.names().filter(|names| names.id == id).map(|names| names.item).collect();
        let listed = |items: &[Item]| Matches::of(items.iter().filter_map(|item| self.item_candidate(*item)).collect());
        let fitting: Vec<_> = all.iter().copied().filter(|item| fits(*item)).collect();
        match (fitting.is_empty(), all.is_empty()) {
            (false, _) => Ok(listed(&fitting).read_as(&format!("{kind} {id}"))),
            (_, false) => Ok(listed(&all).doubtful().read_as(&format!("the id {id}. The map has no {kind} with it"))),
            _ => Err(Miss::NoItem { kind: kind.into(), id: id.into() }),
        }
    }

    /// Reads a text such as `junction 7`.
    pub(super) fn search_id(&self, id: &str, key: Key) -> Option<Outcome> {
        let (network, kind) = (&self.network, key.name());
        if let Some(found) = network.find_item(&format!("{kind}:{id}")).and_then(|item| self.item_candidate(item)) {
            return Some(Ok(Matches::of(vec![found]).read_as(&format!("{kind} {id}"))));
        }
        let is_signal = |name: &str| ["light", "sign"].iter().any(|part| name.contains(part));
        Some(self.with_id(id, kind, |item| match (key, item) {
            (Key::Signal | Key::Relation, Item::Signal(_)) | (Key::Object, Item::Object(_)) => true,
            (Key::Signal, Item::Object(own)) => {
                matches!(network[own].look, Look::Signal(_)) || is_signal(&network[own].type_name)
            }
            (Key::Relation, Item::Lane(lane)) => network[lane].road.is_none(),
            (Key::Relation, Item::Object(own)) => network[own].kind == ObjectKind::Area,
            _ => false,
        }))
    }

    /// Reads a text such as `stop line 30`, if that is a type and an id that an item has.
    pub(super) fn search_typed_id(&self, words: &[Word]) -> Option<Outcome> {
        let (id, kind) = words.split_last()?;
        let kind = kind.iter().map(|word| word.text.to_lowercase()).collect::<Vec<_>>().join(" ");
        let is_kind =
            |item| self.network.type_name(item).is_some_and(|name| starts_with_words(name, &kind.replace('-', " ")));
        let is_words = kind.starts_with(char::is_alphabetic) && !kind.contains(|letter: char| letter.is_ascii_digit());
        is_words.then(|| self.with_id(&id.text, &kind, is_kind)).filter(Result::is_ok)
    }
}
