use serde::{Deserialize, Serialize};
use std::ops::{BitAnd, BitOr, Sub};

/// A kind of road user. A lane's main user is the first of these that it admits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Participant {
    Car,
    Bus,
    /// This is a car with enough passengers for a high-occupancy lane.
    Carpool,
    Taxi,
    Truck,
    Motorcycle,
    Emergency,
    Rail,
    Pedestrian,
    Bicycle,
}

impl Participant {
    pub const ALL: [Self; 10] = {
        use Participant::*;
        [Car, Bus, Carpool, Taxi, Truck, Motorcycle, Emergency, Rail, Pedestrian, Bicycle]
    };

    /// Gives the public name, as in the lane graph.
    pub fn name(self) -> &'static str {
        ["car", "bus", "carpool", "taxi", "truck", "motorcycle", "emergency", "rail", "pedestrian", "bicycle"]
            [self as usize]
    }
}

/// A set of [`Participant`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Participants(u16);

impl Participants {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self::of(&Participant::ALL);
    pub const CARS: Self = Self::of(&[Participant::Car, Participant::Carpool]);
    pub const MOTOR_VEHICLES: Self = {
        use Participant::*;
        Self::of(&[Car, Bus, Carpool, Taxi, Truck, Motorcycle, Emergency])
    };
    /// Vehicles drive on a road: they are motor vehicles and bicycles.
    pub const VEHICLES: Self = Self::MOTOR_VEHICLES.with(Participant::Bicycle);

    pub const fn of(list: &[Participant]) -> Self {
        match list {
            [] => Self::NONE,
            [first, rest @ ..] => Self::of(rest).with(*first),
        }
    }

    pub const fn with(self, who: Participant) -> Self {
        Self(self.0 | 1 << who as u16)
    }

    pub fn contains(self, who: Participant) -> bool {
        self.with(who) == self
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn iter(self) -> impl Iterator<Item = Participant> {
        Participant::ALL.into_iter().filter(move |who| self.contains(*who))
    }

    pub fn names(self) -> Vec<&'static str> {
        self.iter().map(Participant::name).collect()
    }

    pub fn first(self) -> Option<Participant> {
        Participant::ALL.get(self.0.trailing_zeros() as usize).copied()
    }
}

impl From<Participant> for Participants {
    fn from(who: Participant) -> Self {
        Self::NONE.with(who)
    }
}

impl FromIterator<Participant> for Participants {
    fn from_iter<I: IntoIterator<Item = Participant>>(list: I) -> Self {
        list.into_iter().fold(Self::NONE, Self::with)
    }
}

impl BitOr for Participants {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Participants {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Participants {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
