//! A georeference that puts the map outside the zone of its projection.

use roadlens_geo::Georeference;
use roadlens_network::{Item, Network, rules};
use roadlens_source::{FindingSite, Findings, Span};

/// A UTM zone reaches 334 km from its middle. At this many, lengths are off by about 2 m in a kilometre.
const MAX_KILOMETRES: f64 = 430.0;
const KILOMETRES_PER_DEGREE: f64 = 111.3;

pub fn check(network: &Network, (georeference, span): &(Georeference, Span), findings: &Findings) -> Option<()> {
    let point = network.position(Item::Lane(network.lane_ids().nth(network.lanes.len() / 2)?));
    let (meridian, place) =
        (georeference.projection()?.0.central_meridian()?, georeference.geographic(point.truncate())?);
    let degrees = ((place.x - meridian + 180.0).rem_euclid(360.0) - 180.0).abs();
    let kilometres = degrees * KILOMETRES_PER_DEGREE * place.y.to_radians().cos();
    let message = format!(
        "the georeference puts the map at {:.3}, {:.3}, which is {kilometres:.0} km from its zone's middle at longitude \
         {meridian}; expected at most {MAX_KILOMETRES} km. An offset may be missing",
        place.y, place.x
    );
    let site = FindingSite { position: Some(point.into()), ..(*span).into() };
    (kilometres > MAX_KILOMETRES).then(|| findings.warning(site, rules::OUTSIDE_ZONE, message))
}
