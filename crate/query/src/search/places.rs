//! Places given by road, section, lane, s and t.

use roadlens_geometry::Station;
use roadlens_network::{DirectedLane, Item, LaneId, RoadId};

use super::{Candidate, Key, MAX_CANDIDATES, Matches, Miss, Outcome, Record, Word, words::number};
use crate::{
    Inspection, Queries,
    listing::description,
    numbers::fixed,
    profile_path::{lanes_at, road_sections},
};

/// Logs round s, so it can be a little beyond the end.
const OVERSHOOT: f64 = 0.051;

fn within(s: f64, [start, end]: [f64; 2], what: &str) -> Result<f64, Miss> {
    if (start - OVERSHOOT..=end + OVERSHOOT).contains(&s) {
        return Ok(s.min(end).max(start));
    }
    Err(Miss::OffEnd { what: what.into(), range: [start, end], s })
}

/// Spreadsheets write the id 7 as 7.0, and some logs write lane 1 as +1.
fn plain(id: &str) -> &str {
    id.trim_start_matches('+').trim_end_matches(".0").trim_end_matches('.')
}

/// How far to the side a place is.
#[derive(Clone, Copy)]
enum Lateral {
    /// The distance is from the reference line.
    T(f64),
    /// The distance is from the lane's centre, toward rising t, as OpenSCENARIO has it.
    Offset(f64),
}

impl Queries {
    fn place_candidate(&self, found: Inspection, s: f64, item: Item) -> Candidate {
        let title = format!("{} at s = {}", found.id, fixed(s, 3));
        let (note, reading) = (description(&self.network, item), String::new());
        Candidate { title, note, reading, point: Some(found.position), item: Some(found) }
    }

    /// Gives the fraction across a lane at a t, from 0 at its right edge to 1 at its left.
    fn fraction_across(&self, lane: LaneId, s: f64, t: f64) -> Option<f64> {
        let [right, left] = self.network.edge_ts(lane, s);
        Some((t - right) / (left - right)).filter(|fraction| (0.0..=1.0).contains(fraction))
    }

    fn across_lane(&self, directed_lane: DirectedLane, s: f64, across: f64) -> Candidate {
        self.place_candidate(self.inspect_lane(directed_lane, s, across, Vec::new()), s, Item::Lane(directed_lane.lane))
    }

    /// Gives the place at a t that is off a lane.
    fn beside_lane(&self, lane: LaneId, s: f64, t: f64) -> Result<Candidate, Miss> {
        let network = &self.network;
        if let Some(road) = network[lane].road {
            return Ok(self.at_t(road, s, t));
        }
        let left = network.direction(lane, s).perp();
        let point = network.centre(lane, s) + (left * (t - network.coordinates(lane, s, 0.5)[1])).extend(0.0);
        self.frame_candidate(point.x, point.y, Some(point.z))
    }

    /// Where the lane and the t contradict one another, it gives both places.
    fn on_lane(&self, directed_lane: DirectedLane, s: f64, lateral: Option<Lateral>) -> Outcome {
        let (lane, name) = (directed_lane.lane, &self.network[directed_lane.lane].name);
        let s = within(s, self.network[lane].range, &format!("Lane {name}"))?;
        let t = match lateral {
            None => return Ok(Matches::of(vec![self.across_lane(directed_lane, s, 0.5)])),
            Some(Lateral::T(t)) => t,
            Some(Lateral::Offset(offset)) => self.network.coordinates(lane, s, 0.5)[1] + offset,
        };
        if let Some(across) = self.fraction_across(lane, s, t) {
            return Ok(Matches::of(vec![self.across_lane(directed_lane, s, across)]));
        }
        let off = format!("t = {} is off lane {name}", fixed(t, 3));
        let beside = self.beside_lane(lane, s, t).map(|beside| Candidate { note: off, ..beside });
        let centre =
            Candidate { note: "the lane's centre, without the t".into(), ..self.across_lane(directed_lane, s, 0.5) };
        Ok(match lateral {
            Some(Lateral::Offset(_)) => Matches::of(vec![beside?]),
            _ => Matches::of(beside.into_iter().chain([centre]).collect()).doubtful(),
        })
    }

    /// Gives the place on the lane that is there, or else on the road.
    fn at_t(&self, road: RoadId, s: f64, t: f64) -> Candidate {
        let network = &self.network;
        let lanes = lanes_at(network, &road_sections(network, road), s);
        match lanes.iter().find_map(|lane| Some((*lane, self.fraction_across(*lane, s, t)?))) {
            Some((lane, across)) => self.across_lane(network.directed_lane(lane), s, across),
            None => self.off_lanes(road, s, t),
        }
    }

    fn off_lanes(&self, road: RoadId, s: f64, t: f64) -> Candidate {
        let point = self.network[road].reference_line.point(Station::within(s, [0.0, self.network[road].length]), t);
        let geographic = self.geographic(point.truncate()).map(Into::into);
        let found = Inspection { position: point.into(), geographic, ..self.inspect_item(Item::Road(road)) };
        self.place_candidate(found, s, Item::Road(road))
    }

    fn on_road(&self, road: RoadId, s: f64, lateral: Option<Lateral>, label: Option<&str>) -> Outcome {
        let (network, id) = (&self.network, &self.network[road].id);
        let s = within(s, [0.0, network[road].length], &format!("Road {id}"))?;
        let Some(label) = label else {
            return Ok(Matches::of(vec![match lateral {
                Some(Lateral::T(t) | Lateral::Offset(t)) => self.at_t(road, s, t),
                None => self.off_lanes(road, s, 0.0),
            }]));
        };
        let lanes = lanes_at(network, &road_sections(network, road), s);
        let own_label = |lane: &LaneId| network[*lane].label();
        let lane = lanes.iter().find(|lane| own_label(lane) == label).ok_or_else(|| {
            let labels: Vec<_> = lanes.iter().map(own_label).collect();
            let there = if lanes.is_empty() { "none".into() } else { labels.join(", ") };
            Miss::NoLaneThere { road: id.clone(), label: label.into(), s, there }
        })?;
        self.on_lane(network.directed_lane(*lane), s, lateral)
    }

    /// Gives a lane in every section that has it, or the road itself.
    fn whole(&self, road: RoadId, section: Option<&str>, label: Option<&str>) -> Outcome {
        let network = &self.network;
        if section.is_none() && label.is_none() {
            return Ok(Matches::of(self.item_candidate(Item::Road(road)).into_iter().collect()));
        }
        let fits = |lane: &&LaneId| {
            let is_section = |wanted: &str| network[**lane].number.is_some_and(|own| own.section.to_string() == wanted);
            label.is_none_or(|wanted| network[**lane].label() == wanted) && section.is_none_or(is_section)
        };
        let lanes: Vec<_> = network[road].lanes.iter().filter(fits).collect();
        let candidates = lanes.iter().take(MAX_CANDIDATES).filter_map(|lane| {
            let ([start, end], found) = (network[**lane].range, self.item_candidate(Item::Lane(**lane))?);
            Some(Candidate { note: format!("{} · s {} to {}", found.note, fixed(start, 1), fixed(end, 1)), ..found })
        });
        if lanes.is_empty() {
            let parts = [("lane", label), ("section", section)].map(|(key, id)| id.map(|id| format!("{key} {id}")));
            let parts: Vec<_> = parts.into_iter().flatten().collect();
            return Err(Miss::NoPart { road: network[road].id.clone(), part: parts.join(" in ") });
        }
        Ok(Matches { unlisted: lanes.len().saturating_sub(MAX_CANDIDATES) as u32, ..Matches::of(candidates.collect()) })
    }

    fn find_road(&self, id: &str) -> Option<RoadId> {
        self.network.find_road(id).or_else(|| self.network.find_road(plain(id)))
    }

    fn search_road(&self, id: &str, record: &Record) -> Outcome {
        let road = self.find_road(id).ok_or_else(|| Miss::NoItem { kind: "road".into(), id: id.into() })?;
        // Lane 0 is the centre line.
        let label = record.text(Key::Lane).map(plain).filter(|label| *label != "0");
        let (matches, keys) = match along(record)? {
            Some((s, lateral)) => {
                (self.on_road(road, s, lateral, label)?, vec![Key::Lane, Key::S, lateral_key(lateral)])
            }
            None => (self.whole(road, record.text(Key::Section).map(plain), label)?, vec![Key::Section, Key::Lane]),
        };
        Ok(matches.read_as(format!("road {id}, {}", record.quote(&keys)).trim_end_matches([',', ' '])))
    }

    fn search_lane(&self, name: &str, record: &Record) -> Outcome {
        match (self.network.find_directed_lane(name), along(record)?) {
            (Some(directed_lane), Some((s, lateral))) => {
                let reading = format!("lane {name}, {}", record.quote(&[Key::S, lateral_key(lateral)]));
                Ok(self.on_lane(directed_lane, s, lateral)?.read_as(&reading))
            }
            (Some(_), None) => Ok(self.search_names(name).read_as(&format!("lane {name}"))),
            (None, _) if self.network.roads.is_empty() => self.with_id(name, "lane", |_| false),
            (None, _) => Err(Miss::NoRoadGiven(name.into())),
        }
    }

    /// Three bare numbers may be a road, a lane and an s. That is never beyond doubt.
    pub(super) fn search_road_lane_s(&self, words: &[Word]) -> Option<Matches> {
        let [road, lane, s] = words else { return None };
        let found = self.network.find_road(&road.text)?;
        let matches = self.on_road(found, number(&s.text)?, None, Some(&lane.text)).ok()?;
        Some(matches.doubtful().read_as(&format!("road {}, lane {}, s {}", road.text, lane.text, s.text)))
    }

    /// Gives nothing where the record names neither a road nor a lane.
    pub(super) fn search_place(&self, record: &Record, words: &[Word]) -> Option<Outcome> {
        let label = record.text(Key::Lane).map(plain);
        let is_along = record.text(Key::S).is_some();
        let heading = record.heading.as_deref().filter(|_| is_along || label.is_some());
        if let Some(id) = record.text(Key::Road).or(heading.filter(|id| self.find_road(id).is_some())) {
            return Some(self.search_road(id, record));
        }
        let full_names = words.iter().map(|word| word.text.as_str()).filter(|word| is_along && word.contains('/'));
        let named = heading.into_iter().chain(full_names).find(|name| self.network.find_directed_lane(name).is_some());
        Some(self.search_lane(label.or(named)?, record))
    }
}

/// Gives the s of a place, and how far to the side it is.
fn along(record: &Record) -> Result<Option<(f64, Option<Lateral>)>, Miss> {
    let Some(s) = record.number(Key::S)? else { return Ok(None) };
    let offset =
        record.number(Key::Offset)?.filter(|_| record.text(Key::Lane).is_some() || record.text(Key::T).is_none());
    Ok(Some((s, offset.map(Lateral::Offset).or(record.number(Key::T)?.map(Lateral::T)))))
}

fn lateral_key(lateral: Option<Lateral>) -> Key {
    if matches!(lateral, Some(Lateral::Offset(_))) { Key::Offset } else { Key::T }
}
