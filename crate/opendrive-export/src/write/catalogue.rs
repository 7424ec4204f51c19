//! Names lights and signs by the catalogues that most readers know: OpenDRIVE's own, and Germany's.

use roadlens_network::{ControlKind, Face, MapObject, Model, Part, SignCode};

use super::xml::Element;

#[derive(Clone, Debug, PartialEq)]
pub enum Code {
    /// A light for vehicles has this many lamps.
    Light(usize),
    PedestrianLight,
    German(&'static str),
    /// The speed is in the unit that is named.
    Speed(u16, &'static str),
    /// The map has a code that Roadlens does not know.
    Other(String),
    Untyped,
}

impl Code {
    pub fn of_control(kind: ControlKind) -> Self {
        match kind {
            ControlKind::Light => Self::Light(3),
            ControlKind::Stop => Self::German("206"),
            ControlKind::GiveWay => Self::German("205"),
        }
    }

    /// Gives the code of what a head shows.
    pub fn of_head(object: &MapObject) -> Self {
        let text = object.parts().iter().find_map(|part| match part {
            Part::Prop(prop) if let Model::Text(text) = &prop.model => Some(text),
            _ => None,
        });
        match object.head().map(|head| &head.model) {
            Some(Model::Light { lamps, .. }) => Self::Light(lamps.len()),
            Some(Model::Sign(Face::Stop { .. })) => Self::of_control(ControlKind::Stop),
            Some(Model::Sign(Face::GiveWay(_))) => Self::of_control(ControlKind::GiveWay),
            Some(Model::Sign(Face::Speed(speed))) => Self::Speed(*speed, "km/h"),
            Some(Model::Sign(Face::AmericanSpeed(speed))) => Self::Speed(*speed, "mph"),
            Some(Model::Sign(Face::EndOfSpeed(_))) => Self::German("282"),
            Some(Model::Sign(Face::Priority)) => Self::German("306"),
            Some(Model::Sign(Face::NoEntry)) => Self::German("267"),
            _ => text.filter(|text| !text.is_empty()).cloned().map_or(Self::Untyped, Self::Other),
        }
    }

    pub fn is_light(&self) -> bool {
        matches!(self, Self::Light(_) | Self::PedestrianLight)
    }

    /// Tells whether a reader would apply it to the vehicles on its road.
    pub fn binds_vehicles(&self) -> bool {
        match self {
            Self::PedestrianLight | Self::German("267") | Self::Untyped => false,
            Self::Other(code) => SignCode::read(code).is_some(),
            _ => true,
        }
    }

    pub fn add_to(&self, signal: Element) -> Element {
        let signal = signal.with("dynamic", if self.is_light() { "yes" } else { "no" });
        let (country, revision, type_name, subtype) = match self {
            Self::Light(2) => ("OpenDRIVE", 2013, "1000009", "30"),
            Self::Light(_) => ("OpenDRIVE", 2013, "1000001", "-1"),
            Self::PedestrianLight => ("OpenDRIVE", 2013, "1000002", "-1"),
            Self::German(code) => ("DE", 2017, *code, "-1"),
            Self::Speed(_, "mph") => ("US", 2009, "R2-1", "-1"),
            Self::Speed(speed, _) => ("DE", 2017, "274", &*speed.to_string()),
            Self::Other(code) => return signal.with("type", code).with("subtype", -1),
            Self::Untyped => return signal.with("type", -1).with("subtype", -1),
        };
        let signal = signal
            .with("country", country)
            .with("countryRevision", revision)
            .with("type", type_name)
            .with("subtype", subtype);
        if let Self::Speed(speed, unit) = self { signal.with("value", speed).with("unit", unit) } else { signal }
    }
}
