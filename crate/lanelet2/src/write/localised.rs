//! A Lanelet2 map keeps its own text, so that nothing of it is lost, and only gains the coordinates that it lacks.

use roadlens_earth::Georeference;
use roadlens_source::{Findings, Patch, Source};

use super::{degrees, metres};
use crate::{Basis, Frame, edit::set_tags};

/// `own` is the georeference that the map was opened with, and `given` one to take its place.
pub fn localised(
    source: &Source,
    basis: Basis,
    own: Option<&Georeference>,
    given: Option<&Georeference>,
) -> Result<String, String> {
    let map = crate::read(source, &Findings::default(), &|_| ()).map_err(|error| error.to_string())?;
    let (frame, mut patch) = (Frame::again(&map, basis, own), Patch::new(source));
    for (node, position) in map.nodes.iter().zip(frame.positions).filter_map(|(node, position)| Some((node, position?)))
    {
        if let Some(georeference) = given.or(own.filter(|_| node.geographic.is_none())) {
            let place = georeference.place(position)?;
            patch.set_attribute(node.span, "lat", &degrees(place.y));
            patch.set_attribute(node.span, "lon", &degrees(place.x));
        }
        let is_local = node.local == Some(position.truncate());
        let coordinates = [
            ("local_x", position.x, is_local),
            ("local_y", position.y, is_local),
            ("ele", position.z, node.height.is_some()),
        ];
        let lacking = coordinates.iter().filter(|(.., is_there)| !is_there);
        let tags: Vec<_> = lacking.map(|(key, value, _)| (*key, Some(metres(*value)))).collect();
        set_tags(&mut patch, source, node.span, &tags);
    }
    Ok(patch.into_text())
}
