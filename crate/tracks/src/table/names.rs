//! The usual names of columns, and the units in them.

use roadlens_network::{KILOMETRES_PER_HOUR, MILES_PER_HOUR};

use crate::{HeadingUnit, Quantity, TimeUnit};

/// What a column can hold. The first are the [`Quantity`]s, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Time,
    Track,
    X,
    Y,
    Z,
    Lat,
    Lon,
    Heading,
    Speed,
    Nanoseconds,
    Date,
    Frame,
    /// INTERACTION starts its ids again in each case.
    Case,
    Name,
    Kind,
    VehicleKind,
    Length,
    Width,
    Height,
    MiddleAhead,
    Vx,
    Vy,
    Qx,
    Qy,
    Qz,
    Qw,
}

/// Names are in lower case and have only letters and digits. Those after a bar count only where no earlier one is
/// there, and a star stands for any start, as in a dump of ROS messages.
pub const NAMES: [(Role, &str); 26] = [
    (
        Role::Time,
        "*stampsec *stampsecs fieldheaderstamp | timestamp totalnanos | time simtime simulationtime datetime \
        | stamp elapsedtime elapsed currenttime utc utctime gpstime unixtime epoch sec secs seconds millis | t ts",
    ),
    (
        Role::Track,
        "trackid track vehicleid vehicle vehid objectid objid agentid actorid carid entityid entitityid \
        trajectoryid | id idx | name entityname",
    ),
    (
        Role::X,
        "x | xcenter xcentre centerx centrex posx xpos xposition locationx locx *positionx | easting east utmx \
        utmeasting globalx worldx mapx | localx px tx",
    ),
    (
        Role::Y,
        "y | ycenter ycentre centery centrey posy ypos yposition locationy locy *positiony | northing north utmy \
        utmnorthing globaly worldy mapy | localy py ty",
    ),
    (
        Role::Z,
        "z | zcenter zcentre centerz centrez posz zpos zposition locationz locz *positionz | *altitude alt \
        elevation ele globalz worldz mapz | localz pz tz",
    ),
    (Role::Lat, "lat latitude | *latitude gpslat"),
    (Role::Lon, "lon lng long longitude | *longitude gpslon"),
    (Role::Heading, "yaw | heading psi hdg worldheadingangle headingangle yawangle | course bearing azimuth cog theta"),
    (Role::Speed, "speed currentspeed | velocity vel | v"),
    (Role::Nanoseconds, "*stampnanosec *stampnsec *stampnsecs nanosec nsec nsecs"),
    (Role::Date, "date"),
    (Role::Frame, "frame | frameid framenumber"),
    (Role::Case, "caseid"),
    (Role::Name, "name entityname entitityname"),
    (Role::Kind, "agenttype objecttype vehicletype class | type category label"),
    (Role::VehicleKind, "subtype"),
    (Role::Length, "length bblength"),
    (Role::Width, "width bbwidth"),
    (Role::Height, "height bbheight"),
    (Role::MiddleAhead, "bbx"),
    (Role::Vx, "vx velx xvelocity velocityx *linearx"),
    (Role::Vy, "vy vely yvelocity velocityy *lineary"),
    (Role::Qx, "qx *orientationx"),
    (Role::Qy, "qy *orientationy"),
    (Role::Qz, "qz *orientationz"),
    (Role::Qw, "qw *orientationw"),
];

impl From<Quantity> for Role {
    fn from(quantity: Quantity) -> Self {
        NAMES[quantity as usize].0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Time(TimeUnit),
    /// One of it is so many seconds.
    LongTime(f64),
    Angle(HeadingUnit),
    /// One of it is so many metres, or m/s.
    Scale(f64),
}

fn unit(text: &str) -> Option<Unit> {
    Some(match text {
        "s" | "sec" | "secs" | "seconds" => Unit::Time(TimeUnit::S),
        "ms" | "msec" | "millis" | "milliseconds" => Unit::Time(TimeUnit::Ms),
        "us" | "µs" | "μs" | "usec" | "micros" | "microseconds" => Unit::Time(TimeUnit::Us),
        "ns" | "nanos" | "nanoseconds" => Unit::Time(TimeUnit::Ns),
        "rad" | "radians" => Unit::Angle(HeadingUnit::Rad),
        "deg" | "degree" | "degrees" | "°" => Unit::Angle(HeadingUnit::Deg),
        "m" | "metres" | "meters" | "m/s" | "m/sec" | "mps" => Unit::Scale(1.0),
        "mm" | "mm/s" => Unit::Scale(0.001),
        "cm" | "cm/s" => Unit::Scale(0.01),
        "km" => Unit::Scale(1000.0),
        "ft" | "feet" | "ft/s" => Unit::Scale(0.3048),
        "km/h" | "km/hr" | "kmh" | "kph" | "kmph" => Unit::Scale(KILOMETRES_PER_HOUR),
        "mph" | "mi/h" => Unit::Scale(MILES_PER_HOUR),
        "kn" | "knots" => Unit::Scale(1852.0 / 3600.0),
        _ => return None,
    })
}

/// Some units are known only in brackets, since a name such as `x_min` may end in the same word.
fn bracketed_unit(text: &str) -> Option<Unit> {
    match text {
        "min" | "minutes" => Some(Unit::LongTime(60.0)),
        "h" | "hr" | "hours" => Some(Unit::LongTime(3600.0)),
        "in" | "inch" | "inches" => Some(Unit::Scale(0.0254)),
        "yd" | "yards" => Some(Unit::Scale(0.9144)),
        "mi" | "miles" => Some(Unit::Scale(1609.344)),
        _ => unit(text),
    }
}

/// A field of the header.
#[derive(Clone, Debug)]
pub struct ColumnName {
    pub text: String,
    /// The name is given whole, and without a unit at its end.
    names: [String; 2],
    pub unit: Option<Unit>,
    /// esmini's log has a block of columns for each road user, whose names start with `#1`, `#2` and so on.
    pub block: Option<u32>,
}

impl ColumnName {
    pub fn new(text: &str) -> Self {
        let lower = text.to_lowercase();
        let numbered = lower.strip_prefix('#').and_then(|rest| rest.split_once(' '));
        let numbered = numbered.and_then(|(number, rest)| Some((number.parse().ok()?, rest)));
        let rest = numbered.map_or(&*lower, |(_, rest)| rest);
        let (name, bracketed) = rest.split_once(['[', '(']).unwrap_or((rest, ""));
        let words: Vec<_> = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let suffix = words.split_last().and_then(|(last, start)| Some((unit(last)?, start.concat())));
        Self {
            text: text.into(),
            unit: bracketed_unit(bracketed.trim_end_matches([']', ')']).trim())
                .or(suffix.as_ref().map(|(unit, _)| *unit)),
            names: [words.concat(), suffix.map_or_else(|| words.concat(), |(_, start)| start)],
            block: numbered.map(|(number, _)| number),
        }
    }

    /// Takes names as in [`NAMES`], without bars.
    pub fn is_one_of(&self, names: &str) -> bool {
        let fits = |name: &str, own: &String| name.strip_prefix('*').map_or(own == name, |end| own.ends_with(end));
        names.split_whitespace().any(|name| self.names.iter().any(|own| fits(name, own)))
    }
}
