//! Finds an author's marks on the map.

use glam::DVec3;
use roadlens_query::Queries;
use roadlens_scene::{FeatureId, HIGHLIGHT_STRENGTH, Tile};

use crate::{
    FigureError,
    annotations::{Mark, MarkKind},
    options::{given, word},
};

/// These are Okabe and Ito's colours. Highlights without a colour take them in turn.
pub const COLOURS: [(&str, u32); 7] = [
    ("orange", 0xe69f00),
    ("blue", 0x0072b2),
    ("green", 0x009e73),
    ("pink", 0xcc79a7),
    ("red", 0xd55e00),
    ("sky", 0x56b4e9),
    ("yellow", 0xf0e442),
];
/// Notes and dimensions without a colour have this one.
pub const PLAIN: u32 = 0x1c232b;

pub struct Highlight {
    pub feature: FeatureId,
    pub tile: Tile,
    /// The colour is 0xRRGGBB.
    pub colour: u32,
    pub strength: f32,
}

pub struct Callout {
    pub anchor: DVec3,
    pub text: String,
    pub colour: u32,
    /// A dimension has a line between two ends.
    pub ends: Option<[DVec3; 2]>,
}

#[derive(Default)]
pub struct Marks {
    pub highlights: Vec<Highlight>,
    pub callouts: Vec<Callout>,
    /// These points enclose the marks.
    pub extent: Vec<DVec3>,
    /// This tells why the first mark that is left out cannot be shown.
    pub fault: Option<FigureError>,
}

fn colour(text: &str) -> Result<u32, FigureError> {
    let digits =
        text.strip_prefix('#').filter(|it| matches!(it.len(), 3 | 6) && it.bytes().all(|it| it.is_ascii_hexdigit()));
    let long =
        digits.map(|it| if it.len() == 3 { it.chars().flat_map(|digit| [digit; 2]).collect() } else { it.to_owned() });
    long.and_then(|it| u32::from_str_radix(&it, 16).ok()).map_or_else(|| word("colour", text, &COLOURS), Ok)
}

fn required<'a>(value: &'a Option<String>, lack: &str) -> Result<&'a str, FigureError> {
    given(value).ok_or_else(|| FigureError::Annotations(lack.into()))
}

fn dimension_ends(map: &Queries, mark: &Mark) -> Result<[DVec3; 2], FigureError> {
    let lack = "a dimension needs \"from\" and \"to\", or \"at\" on a lane";
    let ends = match given(&mark.at) {
        Some(at) => map.place(at)?.edges.ok_or_else(|| FigureError::Annotations(lack.into()))?,
        None => [map.place(required(&mark.from, lack)?)?.position, map.place(required(&mark.to, lack)?)?.position],
    };
    Ok(ends.map(DVec3::from))
}

impl Marks {
    pub fn new(map: &Queries, marks: &[Mark]) -> Self {
        let (mut found, mut turns) = (Self::default(), COLOURS.iter().cycle().map(|(_, colour)| *colour));
        for mark in marks {
            let usual = (mark.kind == MarkKind::Highlight).then(|| turns.next()).flatten().unwrap_or(PLAIN);
            let added = given(&mark.colour).map_or(Ok(usual), colour).and_then(|colour| found.add(map, mark, colour));
            found.fault = found.fault.or(added.err());
        }
        found
    }

    fn add(&mut self, map: &Queries, mark: &Mark, colour: u32) -> Result<(), FigureError> {
        let (mut text, mut ends) = (mark.text.trim().to_owned(), None);
        let place = |text| Ok::<_, FigureError>(DVec3::from(map.place(text)?.position));
        let anchor = match mark.kind {
            MarkKind::Note => place(required(&mark.at, "a note needs \"at\"")?)?,
            MarkKind::Dimension => {
                let [from, to] = *ends.insert(dimension_ends(map, mark)?);
                text = format!("{text} {:.2} m", from.distance(to)).trim().into();
                self.extent.extend([from, to]);
                from.midpoint(to)
            }
            MarkKind::Highlight => {
                let items = map.listed_items(required(&mark.items, "a highlight needs \"items\"")?)?;
                for (feature, tile) in items.iter().map(|item| map.lone_highlight(*item)) {
                    self.extent.extend(tile.bounds.corners());
                    self.highlights.push(Highlight { feature, tile, colour, strength: HIGHLIGHT_STRENGTH });
                }
                given(&mark.at).map_or(Ok(map.network().position(items[0])), place)?
            }
        };
        self.extent.push(anchor);
        self.callouts.extend((!text.is_empty()).then_some(Callout { anchor, text, colour, ends }));
        Ok(())
    }
}
