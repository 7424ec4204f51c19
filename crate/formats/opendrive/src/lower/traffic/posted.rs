//! Groups each signal with its plates and its references.

use std::collections::HashMap;

use roadlens_geometry::{SharedSort, sort_by_number};
use roadlens_network::{Network, Participants, SignalId};

use crate::{
    lower::{Layout, Lowered},
    model::{Semantics, Signal, SignalBody, Supplement},
};

/// Signs that stand this close in s and t are on one pole.
const SAME_POLE: f64 = 0.3;
const MAX_SIGNS_ON_POLE: usize = 16;
/// A road is closed where traffic can still turn away, which is this near to one of its ends.
const NEAR_END: f64 = 30.0;

/// A signal, with all that it and its plates say.
pub struct SignAssembly<'a> {
    pub id: SignalId,
    pub body: &'a SignalBody,
    pub semantics: Semantics,
    /// The signal takes effect at itself, and at each reference to it.
    pub places: Vec<(&'a Layout<'a>, &'a Signal)>,
}

impl SignAssembly<'_> {
    fn is_plate(&self) -> bool {
        self.semantics.instructions.is_empty() && !self.semantics.supplements.is_empty()
    }

    /// Surveyors give every sign to the nearest road, although one that closes a track beside it is not meant for it.
    pub fn is_for_side_way(&self) -> bool {
        let (layout, signal) = self.places[0];
        let is_far = signal.s.min(layout.road.length - signal.s) > NEAR_END;
        is_far && !signal.has_validity() && self.body.sign.semantics.is_none()
    }

    /// Returns the participants among `who` that the signal applies to, given its plates.
    pub fn binds(&self, who: Participants) -> Participants {
        let only = self.semantics.supplements.iter().filter_map(|each| match each {
            Supplement::Only(only) => Some(*only),
            _ => None,
        });
        let who = only.reduce(|all, more| all | more).map_or(who, |only| who & only);
        self.semantics.supplements.iter().fold(who, |who, each| match each {
            Supplement::Except(exempt) => who - *exempt,
            _ => who,
        })
    }
}

/// Returns the signals in the network's order.
pub fn gather<'a>(lowered: &'a Lowered<'a>, network: &Network) -> Vec<SignAssembly<'a>> {
    let signals = || lowered.layouts.iter().flat_map(|layout| layout.road.signals.iter().map(move |it| (layout, it)));
    let bodies = signals().filter_map(|(layout, signal)| Some((layout, signal, signal.body.as_deref()?)));
    let post = |((layout, signal, body), id): ((_, _, &'a SignalBody), _)| {
        let mut semantics = Semantics::default();
        let signs = [&body.sign].into_iter().chain(body.on_board.iter().take(MAX_SIGNS_ON_POLE).map(|(sign, _)| sign));
        for own in signs.filter(|sign| !(sign.is_invalidated || body.sign.is_invalidated)) {
            let Semantics { instructions, supplements } = own.meaning(&lowered.map.regulations);
            semantics.instructions.extend(instructions);
            semantics.supplements.extend(supplements);
        }
        SignAssembly { id, body, semantics, places: vec![(layout, signal)] }
    };
    let mut posted: Vec<_> = bodies.zip(network.signal_ids()).map(post).collect();
    let by_id: HashMap<_, _> = posted.iter().enumerate().rev().map(|(index, it)| (&it.places[0].1.id, index)).collect();
    for (layout, reference) in signals().filter(|(_, signal)| signal.body.is_none()) {
        if let Some(index) = by_id.get(&reference.id) {
            posted[*index].places.push((layout, reference));
        }
    }
    attach_plates(&mut posted, &by_id);
    posted
}

/// A plate belongs to the signs that it has a dependency with, either way round, or else to the one above it.
fn attach_plates(posted: &mut [SignAssembly], by_id: &HashMap<&String, usize>) {
    let (mut pairs, mut is_named) = (Vec::new(), vec![false; posted.len()]);
    for (index, signal) in posted.iter().enumerate() {
        for &other in signal.body.dependencies.iter().filter_map(|id| by_id.get(id)) {
            let [plate, sign] = if signal.is_plate() { [index, other] } else { [other, index] };
            is_named[plate] = true;
            pairs.extend(posted[plate].is_plate().then_some([plate, sign]));
        }
    }
    let mut order: Vec<_> = (0..posted.len()).collect();
    sort_by_number(&mut order, |index| posted[*index].places[0].1.s);
    order.order_by_key(|index| posted[*index].places[0].0.id);
    for (rank, &plate) in order.iter().enumerate().filter(|(_, it)| posted[**it].is_plate() && !is_named[**it]) {
        let (own, (road, place)) = (posted[plate].body, posted[plate].places[0]);
        let is_above = |sign: &&usize| {
            let (other, (other_road, other_place)) = (posted[**sign].body, posted[**sign].places[0]);
            (other_road.id, other_place.governs_from) == (road.id, place.governs_from)
                && (other_place.s - place.s).abs().max((other.t - own.t).abs()) < SAME_POLE
                && other.z_offset >= own.z_offset
                && !posted[**sign].is_plate()
        };
        let near = &order[rank.saturating_sub(MAX_SIGNS_ON_POLE)..order.len().min(rank + MAX_SIGNS_ON_POLE)];
        let height = |sign: &&usize| posted[**sign].body.z_offset;
        let lowest = near.iter().filter(is_above).min_by(|a, b| height(a).total_cmp(&height(b)));
        pairs.extend(lowest.map(|sign| [plate, *sign]));
    }
    pairs.retain(|[_, sign]| !posted[*sign].is_plate());
    for [plate, sign] in pairs {
        let room = Semantics::MAX.saturating_sub(posted[sign].semantics.supplements.len());
        let supplements: Vec<_> = posted[plate].semantics.supplements.iter().take(room).copied().collect();
        posted[sign].semantics.supplements.extend(supplements);
    }
}
