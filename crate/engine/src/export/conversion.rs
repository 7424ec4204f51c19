//! A map of another format as Lanelet2.

use std::io::Write;

use roadlens_earth::Georeference;
use roadlens_lanelet2::Conversion;
use roadlens_network::Mislink;

use super::{Export, ExportError};
use crate::Map;

const MOST_NAMED: usize = 5;

fn describe(export: &Export, mislinks: &[Mislink], is_lost: bool) -> Option<String> {
    let links: Vec<_> = mislinks.iter().filter(|link| link.is_lost == is_lost).collect();
    let name = |link: &&Mislink| link.courses.map(|course| export.network.course_name(course)).join(" to ");
    let named = links.iter().take(MOST_NAMED).map(name).collect::<Vec<_>>().join(", ");
    let more =
        links.len().checked_sub(MOST_NAMED + 1).map(|rest| format!(" and {} more", rest + 1)).unwrap_or_default();
    let what = if is_lost {
        "Links are left out where the lanes' corners do not meet"
    } else {
        "Lanelet2 sees links that the map lacks, since neighbours share their corners"
    };
    (!links.is_empty()).then(|| format!("{what}: {named}{more}"))
}

/// Gives the losses.
pub fn write(
    map: &Map,
    export: &Export,
    georeference: &Georeference,
    out: &mut impl Write,
) -> Result<Vec<String>, ExportError> {
    let (network, controls) = (export.network, &map.network.controls);
    let conversion = Conversion {
        network,
        halting_places: &roadlens_sim::halting_places(network),
        controls,
        georeference,
        tolerance: export.tolerance,
        is_wanted: &|item| export.scope.has(item),
    };
    let mislinks = conversion.write(out)?;
    Ok([true, false].into_iter().filter_map(|is_lost| describe(export, &mislinks, is_lost)).collect())
}
