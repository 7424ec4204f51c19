//! Maps the network's lanes, paints and finishes to materials.

use roadlens_network::{Finish, Lane, LaneKind, Paint, Rails};
use roadlens_scene::Material;

/// Returns whether a lane is for trains. A tram's rails are set into the street.
pub fn is_railway(lane: &Lane) -> bool {
    lane.rails == Some(Rails::Railway)
}

pub fn of_lane(lane: &Lane) -> Material {
    match lane.kind {
        _ if lane.is_temporary() => Material::Roadworks,
        LaneKind::Transit if is_railway(lane) => Material::Ballast,
        kind => of_kind(kind),
    }
}

pub fn of_kind(kind: LaneKind) -> Material {
    match kind {
        LaneKind::Driving | LaneKind::Crosswalk => Material::Asphalt,
        LaneKind::Transit => Material::Transit,
        LaneKind::Biking => Material::Biking,
        LaneKind::Parking => Material::Parking,
        LaneKind::Restricted => Material::Restricted,
        LaneKind::Shoulder => Material::Shoulder,
        LaneKind::Sidewalk => Material::Paving,
        LaneKind::Kerb => Material::Kerbstone,
        LaneKind::Median => Material::Grass,
        LaneKind::Border => Material::Border,
        LaneKind::Other => Material::Verge,
    }
}

pub fn of_paint(paint: Paint) -> Material {
    match paint {
        Paint::White => Material::White,
        Paint::Yellow => Material::Yellow,
        Paint::Orange => Material::Orange,
        Paint::Red => Material::Red,
        Paint::Blue => Material::Blue,
        Paint::Green => Material::Green,
        Paint::Violet => Material::Violet,
        Paint::Black => Material::Black,
        Paint::Faint => Material::Steel,
        Paint::Kerb => Material::Kerbstone,
        Paint::Grass => Material::Grass,
    }
}

pub fn of_finish(finish: Finish) -> Material {
    match finish {
        Finish::Asphalt => Material::Asphalt,
        Finish::Building => Material::Facade,
        Finish::Concrete => Material::Concrete,
        Finish::Grass => Material::Grass,
        Finish::Gravel => Material::Ballast,
        Finish::Kerb => Material::Kerbstone,
        Finish::Leaves => Material::Leaves,
        Finish::Patch => Material::Shade,
        Finish::Paving => Material::Paving,
        Finish::SeeThrough => Material::Veil,
        Finish::Steel => Material::Steel,
        Finish::Timber => Material::Timber,
    }
}
