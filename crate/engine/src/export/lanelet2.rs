use std::io::Write;

use roadlens_earth::Georeference;
use roadlens_lanelet2::{Conversion, localised};
use roadlens_network::Mislink;

use super::{Export, ExportError, placed_at};
use crate::{Heights, InputFile, Map, read::Format};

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

/// Gives the warnings.
pub fn write(
    map: &Map,
    export: &Export,
    names: &[&str],
    given: Option<Georeference>,
    out: &mut impl Write,
) -> Result<Vec<String>, ExportError> {
    let (own, mut warnings) = (map.georeference.as_ref(), Vec::new());
    let given = if given.is_none() && own.is_none() {
        warnings.push("The map has no place on Earth, so lat and lon are given as if its origin were at 0, 0".into());
        placed_at("0,0").ok()
    } else {
        given
    };
    if let Format::Lanelet2(basis) = map.format {
        let mut text = localised(&map.source, basis, own, given.as_ref()).map_err(ExportError::Refused)?;
        if !names.is_empty() {
            let whole = Map::open(vec![InputFile { name: String::new(), bytes: text.into() }], Heights::Own, &|_| ());
            text = whole
                .map_err(|error| error.to_string())
                .and_then(|whole| whole.cut_out(names))
                .map_err(ExportError::Refused)?
                .text;
        }
        out.write_all(text.as_bytes())?;
        return Ok(warnings);
    }
    let (network, controls) = (export.network, map.controls());
    let conversion = Conversion {
        network,
        halting_places: &roadlens_sim::halting_places(network, controls.clone()),
        controls: &controls,
        georeference: given.as_ref().or(own).ok_or(ExportError::NoGeoreference)?,
        tolerance: export.tolerance,
        is_wanted: &|item| export.scope.has(item),
    };
    let mislinks = conversion.write(out)?;
    warnings.extend([true, false].into_iter().filter_map(|is_lost| describe(export, &mislinks, is_lost)));
    Ok(warnings)
}
