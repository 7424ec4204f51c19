//! A Lanelet2 map keeps its own text, so that nothing of it is lost, and only gains the coordinates that it lacks.

use glam::{DVec2, DVec3};
use roadlens_format::EditError;
use roadlens_geo::{Georeference, Projection};
use roadlens_source::{Source, TextPatch};

use crate::{
    Basis, ExportFrame, Map, MapFrame, Projector,
    frame::{SAME_PLACE, middle},
    heights::heights,
    model::Node,
    numbers::{degrees, metres},
    projector::TiePoint,
    tags::set_tags,
};

/// A map with both kinds of coordinates for every node, and the projector that makes one from the other.
pub struct Localised<'a> {
    source: &'a Source,
    map: &'a Map<'a>,
    /// Each node that has a position has that here, followed by its longitude, latitude and `ele`.
    places: Vec<Option<[DVec3; 2]>>,
    /// This says whether the nodes' own latitudes and longitudes are replaced.
    is_moved: bool,
    pub frame: ExportFrame,
}

/// `given` replaces the frame's georeference.
pub fn localised<'a>(
    source: &'a Source,
    map: &'a Map<'a>,
    frame: &MapFrame,
    given: Option<&Georeference>,
) -> Result<Localised<'a>, EditError> {
    let (own, basis) = (frame.georeference.as_ref(), frame.basis);
    let null_island = Projection::transverse_mercator(DVec2::ZERO, 1.0).map_err(EditError::refused)?;
    let null_island = Georeference::shifted(null_island, DVec2::ZERO);
    let (georeference, positions) = (given.or(own), frame.positions.iter().copied());
    // Writers of local maps put one placeholder, such as 0, 0, in every node.
    let is_placeholder = own.is_none() && map.nodes.iter().all(|node| node.geographic == map.nodes[0].geographic);
    let is_moved = given.is_some() || is_placeholder;
    let place = |((node, position), height): ((&Node, Option<DVec3>), f64)| {
        let Some(position) = position else { return Ok(None) };
        let place = match node.geographic.filter(|_| !is_moved) {
            Some(place) => place.extend(height),
            None => georeference.unwrap_or(&null_island).place_3d(position).map_err(EditError::refused)?.with_z(height),
        };
        Ok(Some([position, place]))
    };
    let places = map.nodes.iter().zip(positions).zip(heights(map).0).map(place).collect::<Result<_, EditError>>()?;
    let mut localised = Localised { source, map, places, is_moved, frame: ExportFrame::LOCAL };
    localised.frame = georeference.and_then(|earth| localised.choose(basis, earth)).unwrap_or(ExportFrame::LOCAL);
    Ok(localised)
}

impl<'a> Localised<'a> {
    /// Chooses the export's frame. Returns `None` if only `Local` gives the map's coordinates.
    fn choose(&self, basis: Basis, georeference: &Georeference) -> Option<ExportFrame> {
        let tie_points: Vec<TiePoint> = self.places.iter().flatten().map(|pair| pair.map(DVec3::truncate)).collect();
        let own = |projector| ExportFrame { projector, is_own: true };
        let matching = || Projector::matching(&tie_points, georeference.geographic(DVec2::ZERO), SAME_PLACE).map(own);
        if self.is_moved {
            return matching();
        }
        if let Some(projector) = basis.autoware_projector {
            return Some(ExportFrame { projector, is_own: false });
        }
        let is_as_tagged = self.nodes().all(|(node, [position, _])| node.local == Some(position.truncate()));
        let is_torn = |stated: &Projector| match stated.square() {
            Some(square) => !tie_points.iter().all(|[_, place]| square.holds(*place)),
            None => stated.is_local() && !is_as_tagged,
        };
        basis.stated.filter(|stated| !is_torn(stated)).map(own).or_else(matching).or_else(|| {
            let projector = Projector::usual(tie_points.iter().map(|[_, place]| *place), middle(self.map)?);
            (!is_as_tagged).then_some(ExportFrame { projector, is_own: false })
        })
    }

    fn nodes(&self) -> impl Iterator<Item = (&Node<'a>, [DVec3; 2])> {
        self.map.nodes.iter().zip(&self.places).filter_map(|(node, places)| Some((node, (*places)?)))
    }

    /// Returns the new text, and the count of nodes whose own `local_x` and `local_y` are not the projector's.
    ///
    /// Where there are any, no node gains those tags: a map with them in two frames would be torn apart.
    pub fn text(&self) -> (String, usize) {
        let other = self.frame.other_georeference();
        let local = |[position, place]: [DVec3; 2]| {
            other.as_ref().map_or(Some(position.truncate()), |frame| frame.map_point(place.truncate()))
        };
        let is_stale = |(node, places): &(&Node, [DVec3; 2])| {
            node.local.zip(local(*places)).is_some_and(|(own, right)| own.distance(right) > SAME_PLACE)
        };
        let (stale, mut patch) = (self.nodes().filter(is_stale).count(), TextPatch::new(self.source));
        if self.is_moved {
            let source_frame = self.map.source_frame.iter().map(|frame| frame.span);
            source_frame.chain(self.map.whole_frame_spans()).for_each(|span| patch.remove(span));
        }
        for (node, places @ [_, place]) in self.nodes() {
            if self.is_moved || node.geographic.is_none() {
                patch.set_attribute(node.span, "lat", &degrees(place.y));
                patch.set_attribute(node.span, "lon", &degrees(place.x));
            }
            let gained = local(places).filter(|_| stale == 0 && node.local.is_none());
            let height = node.height.is_none().then_some(("ele", place.z));
            let lacking =
                gained.into_iter().flat_map(|point| [("local_x", point.x), ("local_y", point.y)]).chain(height);
            let tags: Vec<_> = lacking.map(|(key, value)| (key, Some(metres(value)))).collect();
            set_tags(&mut patch, self.source, node.span, &tags);
        }
        (patch.into_text(), stale)
    }
}
