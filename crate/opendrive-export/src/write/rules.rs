//! Gives a lane its type, its users and its speed limit.

use roadlens_geometry::Piecewise;
use roadlens_network::{
    End, KILOMETRES_PER_HOUR, Lane, LaneKind, MILES_PER_HOUR, Participant, Participants, Rails, RuleSource, SpeedLimit,
};

use super::{along::RoadLane, xml::Element};
use crate::{Losses, source_lanes::Stretch};

const RESTRICTIONS: [(&str, Participants); 8] = {
    use Participant::*;
    [
        ("passengerCar", Participants::CARS),
        ("bus", Participants::of(&[Bus])),
        ("taxi", Participants::of(&[Taxi])),
        ("truck", Participants::of(&[Truck])),
        ("motorcycle", Participants::of(&[Motorcycle])),
        ("emergency", Participants::of(&[Emergency])),
        ("bicycle", Participants::of(&[Bicycle])),
        ("pedestrian", Participants::of(&[Pedestrian])),
    ]
};

#[derive(Clone, Copy, PartialEq)]
pub struct LaneType {
    pub name: &'static str,
    kind: LaneKind,
    /// The type admits these participants, unless `<access>` says otherwise.
    users: Participants,
}

impl LaneType {
    pub fn of(lane: &Lane) -> Self {
        use {LaneKind::*, Participant::*};
        let is_driven_both_ways =
            lane.is_two_way() && lane.users().first().is_some_and(|who| ![Pedestrian, Rail].contains(&who));
        let (name, kind, users) = match lane.kind {
            // OpenDRIVE 1.7 has no other way to open a lane to both directions.
            _ if is_driven_both_ways => ("bidirectional", Driving, Participants::VEHICLES),
            _ if lane.rails == Some(Rails::Tram) => ("tram", Transit, Rail.into()),
            _ if lane.users() == Rail.into() => ("rail", Transit, Rail.into()),
            _ if lane.users().first() == Some(Pedestrian) => ("sidewalk", Sidewalk, Pedestrian.into()),
            Driving => ("driving", Driving, Participants::VEHICLES),
            Transit => ("bus", Transit, Participants::of(&[Bus, Emergency])),
            Biking => ("biking", Biking, Bicycle.into()),
            Sidewalk | Crosswalk => ("sidewalk", Sidewalk, Pedestrian.into()),
            Parking => ("parking", Parking, Participants::NONE),
            Restricted => ("restricted", Restricted, Participants::NONE),
            Shoulder => ("shoulder", Shoulder, Participants::NONE),
            Kerb => ("curb", Kerb, Participants::NONE),
            Median => ("median", Median, Participants::NONE),
            Border => ("border", Border, Participants::NONE),
            Other => ("none", Other, Participants::NONE),
        };
        Self { name, kind, users }
    }

    /// Gives the `<access>` elements that admit some users from an s on. One rule may not both allow and deny.
    pub fn access(self, s_offset: f64, users: Participants) -> Vec<Element> {
        let is_denial = (users - self.users).is_empty();
        let (rule, named) = if is_denial { ("deny", self.users - users) } else { ("allow", users) };
        let names = RESTRICTIONS.iter().filter(|(_, who)| who.first().is_some_and(|main| named.contains(main)));
        let mut names: Vec<_> = names.map(|(name, _)| *name).collect();
        names.extend((names.is_empty() && s_offset > 0.0).then_some("none"));
        let element =
            |name| Element::new("access").exact("sOffset", s_offset).with("rule", rule).with("restriction", name);
        names.into_iter().map(element).collect()
    }

    /// Adds what the type and its `<access>` cannot say of a lane.
    pub fn add_losses(self, lane: Stretch, own: &Lane, losses: &mut Losses) {
        losses.with_other_kind.extend((self.kind != own.kind).then_some(lane.lane()));
        let is_kept = |(_, users): &([f64; 2], Participants)| {
            users.contains(Participant::Car) == users.contains(Participant::Carpool)
                && users.contains(Participant::Rail) == self.users.contains(Participant::Rail)
        };
        let both_ways = own.users() & (own.rules.two_way.value - Participant::Pedestrian.into());
        let written = if self.name == "bidirectional" {
            own.users() - Participant::Pedestrian.into()
        } else {
            Participants::NONE
        };
        if !own.access_zones().iter().all(is_kept) || both_ways != written {
            losses.with_other_users.insert(lane.lane());
        }
    }
}

pub fn users(lane: RoadLane) -> Piecewise<Participants> {
    let of = |stretch: Stretch| &lane.network[stretch.lane()];
    lane.records(|stretch| of(stretch).rule_changes().collect(), |stretch, s| of(stretch).access(s).value)
}

/// Gives the limits that the map states. A default of the source's format is none of those.
pub fn limits(lane: RoadLane, losses: &mut Losses) -> Piecewise<Option<f64>> {
    let limit = |stretch: Stretch, s: f64| {
        let own = &lane.network[stretch.lane()];
        let stated =
            |who, entry| own.speed_rule(who, entry, s).filter(|rule| !matches!(rule.source, RuleSource::Default(_)));
        let main = stated(own.main_user(), own.entry).map(|rule| rule.value);
        let entries = End::BOTH.into_iter().filter(|entry| *entry == own.entry || own.is_two_way());
        let mut others = entries.flat_map(|entry| own.users().iter().filter_map(move |who| stated(who, entry)));
        if !matches!(main, None | Some(SpeedLimit::Max(_))) || others.any(|rule| Some(rule.value) != main) {
            losses.with_other_limit.insert(stretch.lane());
        }
        losses.without_limit.extend((main.is_none() && own.is_drivable()).then_some(stretch.lane()));
        main?.speed()
    };
    lane.records(|stretch| lane.network[stretch.lane()].speed_changes().collect(), limit)
}

/// Adds a speed in m/s, in the unit in which it is a whole number.
pub fn with_speed(element: Element, speed: f64) -> Element {
    let is_whole = |(_, size): &(&str, f64)| ((speed / size).round() * size - speed).abs() < 1e-4;
    let (unit, size) =
        [("km/h", KILOMETRES_PER_HOUR), ("mph", MILES_PER_HOUR)].into_iter().find(is_whole).unwrap_or(("m/s", 1.0));
    element.number("max", speed / size).with("unit", unit)
}
