//! Classifies objects. Many writers leave the type at -1 or "obstacle", and say it in the name.

use roadlens_network::{Barrier, Finish, Model, Paint};

use crate::model::Object;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Crosswalk,
    Parking,
    /// This is any other paint on the road.
    Mark,
    Barrier(Barrier),
    Building,
    Island,
    Patch,
    Pole,
    Prop(Model),
    Other,
}

/// An object's type, subtype and name, in lower case.
pub struct Words(String);

impl Words {
    pub fn of(object: &Object) -> Self {
        Self::new(&format!("{} {} {}", object.type_name, object.subtype, object.name))
    }

    pub fn new(text: &str) -> Self {
        Self(text.to_ascii_lowercase())
    }

    pub fn have(&self, any: &[&str]) -> bool {
        any.iter().any(|word| self.0.contains(word))
    }

    pub fn paint(&self) -> Paint {
        if self.have(&["yellow"]) { Paint::Yellow } else { Paint::White }
    }

    /// Returns whether an arrow points left, ahead and right. RoadRunner's names end in L or R.
    pub fn turns(&self) -> [bool; 3] {
        let ends_in =
            |letter| self.0.strip_suffix(letter).is_some_and(|rest| rest.ends_with(|last: char| last.is_ascii_digit()));
        let (left, right) = (self.have(&["left"]) || ends_in('l'), self.have(&["right"]) || ends_in('r'));
        [left, self.have(&["straight", "forward", "ahead", "thru"]) || !(left || right), right]
    }

    fn barrier(&self) -> Barrier {
        let kinds: [(&[&str], _); 6] = [
            (&["jersey", "concrete"], Barrier::Jersey),
            (&["guard", "rail_", "railing_"], Barrier::GuardRail),
            (&["fence", "barrier railing"], Barrier::Fence),
            (&["railing"], Barrier::GuardRail),
            (&["hedge"], Barrier::Hedge),
            (&["curb", "kerb"], Barrier::Kerb),
        ];
        kinds.into_iter().find(|(words, _)| self.have(words)).map_or(Barrier::Wall, |(_, barrier)| barrier)
    }

    fn pole(&self) -> Kind {
        match () {
            () if self.have(&["lamp", "streetlight"]) => Kind::Prop(Model::Lamp),
            () if self.have(&["guidepost", "delineator"]) && !self.have(&["guardrail"]) => Kind::Prop(Model::GuidePost),
            () => Kind::Pole,
        }
    }

    fn tree(&self) -> Kind {
        Kind::Prop(if self.have(&["needle", "fir", "pine", "spruce", "conifer", "redwood"]) {
            Model::Conifer
        } else {
            Model::Tree
        })
    }

    fn by_name(&self) -> Kind {
        match () {
            () if self.have(&["crosswalk", "zebra"]) => Kind::Crosswalk,
            () if self.have(&["stencil", "stopline", "hatch", "chevronregion", "singlewhite", "singleyellow"]) => {
                Kind::Mark
            }
            () if self.have(&["guardrail", "railing", "fence", "jersey"]) && !self.have(&["post", "pole"]) => {
                Kind::Barrier(self.barrier())
            }
            () if self.have(&["post", "pole", "lamp", "streetlight"]) => self.pole(),
            () if self.have(&["pothole", "manhole"]) => Kind::Patch,
            () if self.have(&["cone"]) => Kind::Prop(Model::Cone),
            () if self.have(&["bush", "shrub"]) => Kind::Prop(Model::Bush),
            () if self.have(&["tree"]) && !self.have(&["street"]) => self.tree(),
            () => Kind::Other,
        }
    }

    /// Returns whether its type says what it is, and not only its name.
    pub fn kind_is_stated(&self) -> bool {
        self.by_type().is_some()
    }

    pub fn kind(&self) -> Kind {
        self.by_type().unwrap_or_else(|| self.by_name())
    }

    fn by_type(&self) -> Option<Kind> {
        Some(match self.0.split(' ').next().unwrap_or_default() {
            "crosswalk" => Kind::Crosswalk,
            "parkingspace" => Kind::Parking,
            "roadmark" | "stopline" => Kind::Mark,
            "barrier" | "railing" | "soundbarrier" | "guardrail" => Kind::Barrier(self.barrier()),
            "building" => Kind::Building,
            "trafficisland" => Kind::Island,
            "patch" | "roadsurface" => Kind::Patch,
            "pole" | "streetlamp" | "guidepost" => self.pole(),
            "gantry" => Kind::Prop(Model::Gantry),
            "tree" => self.tree(),
            "vegetation" => Kind::Prop(Model::Bush),
            _ => return None,
        })
    }
}

impl Kind {
    pub fn finish(&self) -> Finish {
        match self {
            Self::Building => Finish::Building,
            Self::Island => Finish::Paving,
            Self::Patch => Finish::Patch,
            Self::Prop(Model::Tree | Model::Conifer | Model::Bush) | Self::Barrier(Barrier::Hedge) => Finish::Leaves,
            Self::Pole | Self::Prop(_) | Self::Barrier(Barrier::GuardRail | Barrier::Fence) => Finish::Steel,
            _ => Finish::Concrete,
        }
    }

    pub fn is_paint(&self) -> bool {
        matches!(self, Self::Crosswalk | Self::Parking | Self::Mark)
    }

    /// Returns the barrier that this kind becomes in a continuous repeat.
    pub fn barrier(&self) -> Barrier {
        match self {
            Self::Barrier(barrier) => *barrier,
            Self::Island => Barrier::Platform,
            _ if self.finish() == Finish::Leaves => Barrier::Hedge,
            _ => Barrier::Wall,
        }
    }
}
