//! A map of another format as OpenDRIVE.

use std::{collections::BTreeMap, io::Write};

use roadlens_geo::Georeference;
use roadlens_network::{LaneId, Network};
use roadlens_opendrive_export::{Conversion, Losses};

use crate::{
    ExportError, ExportOptions,
    listing::{counted, kinds, lanes, links, listed, raised_heads},
    scope::Export,
};

/// Fitted curves need far more records for a finer tolerance, in metres.
const USUAL_TOLERANCE: f64 = 0.05;

/// Rounding up keeps a distance that is just over the tolerance from reading as within it.
fn with_distance(name: &str, metres: f64) -> String {
    format!("{name} ({:.2} m)", (metres * 100.0).ceil() / 100.0)
}

fn distances(network: &Network, what: &str, lanes: &BTreeMap<LaneId, f64>) -> Option<String> {
    listed(what, lanes.iter().map(|(lane, metres)| with_distance(&network[*lane].name, *metres)))
}

fn describe(network: &Network, losses: &Losses) -> Vec<String> {
    let mut rules = BTreeMap::<_, usize>::new();
    losses.signals.iter().for_each(|id| *rules.entry(&network[*id].type_name).or_default() += 1);
    let sentences = [
        links(network, "Links are left out where the lanes do not meet end to end", &losses.lost_links),
        listed(
            "Links that nobody can take are left out, between the lanes",
            losses.unusable_links.iter().map(|pair| pair.map(|lane| &*network[lane].name).join(" and ")),
        ),
        links(
            network,
            "Lane changes are left out where the lanes are not side by side in one road",
            &losses.lost_changes,
        ),
        links(
            network,
            "Lane changes are left out along a part, where the lanes go separate ways",
            &losses.shortened_changes,
        ),
        lanes(network, "Lanes are written once for each way through their junction", &losses.copied),
        lanes(network, "Lanes with no area and no link are left out", &losses.without_area),
        lanes(network, "Crosswalks become objects, which have no links", &losses.crosswalks),
        distances(network, "Lanes have an edge moved by more than the tolerance", &losses.moved),
        distances(network, "Lanes lose a centre line that is not midway between their edges", &losses.off_centre),
        distances(
            network,
            "Lanes have a slanted end made square, which moves a corner along the edge that they share with the next",
            &losses.squared,
        ),
        distances(
            network,
            "Lanes have a slanted end with no link, which one of their edges now follows",
            &losses.tapered,
        ),
        lanes(network, "Lanes get another type", &losses.with_other_kind),
        lanes(network, "Lanes get other users, or one direction for all of them", &losses.with_other_users),
        lanes(
            network,
            "Lanes get their main user's limit as a binding one, for everyone and all along",
            &losses.with_other_limit,
        ),
        lanes(network, "Lanes get at most two lines on an edge, of one colour and width", &losses.with_other_paint),
        lanes(
            network,
            "Right of way is left out where it is not within a junction, on the lanes",
            &losses.without_priority,
        ),
        counted(network, "The map states no limit, so there is none in the file, on the lanes", &losses.without_limit),
        listed(
            "A light or a sign is put up for the rules that have none",
            losses.added_heads.iter().map(|id| network[*id].name.clone()),
        ),
        raised_heads(network, &losses.raised_heads),
        listed(
            "Rules take effect earlier or later, where their lane's end is made square",
            losses.moved_rules.iter().map(|(rule, metres)| with_distance(&network[*rule].name, *metres)),
        ),
        listed(
            "Lights and signs get no type where that would bind lanes which they do not govern",
            losses.untyped_heads.iter().map(|id| network[*id].id.clone()),
        ),
        listed(
            "Rules that have no form in OpenDRIVE are left out",
            rules.iter().map(|(name, count)| format!("{name} ({count})")),
        ),
        kinds(network, "Other things are left out", &losses.objects),
        losses.georeference_error.map(|metres| match metres.is_finite() {
            true => format!("The header cannot state the map's frame exactly, and is off by up to {metres:.2} m"),
            false => "The map lies outside its projection, so the georeference is of no use".into(),
        }),
    ];
    sentences.into_iter().flatten().collect()
}

/// Gives the losses.
pub fn write(
    export: &Export,
    name: &str,
    georeference: Option<&Georeference>,
    options: &ExportOptions,
    out: &mut impl Write,
) -> Result<Vec<String>, ExportError> {
    let conversion = Conversion {
        network: export.network,
        name,
        stop_positions: &roadlens_sim::stop_lines_of(export.network),
        georeference,
        tolerance: options.tolerance.unwrap_or(USUAL_TOLERANCE),
        is_right_hand: options.rht,
        is_wanted: &|item| export.scope.has(item),
    };
    Ok(describe(export.network, &conversion.write(out)?.ok_or(ExportError::NoRoad)?))
}
