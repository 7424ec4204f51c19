//! Turns the rows of one table into poses.

use glam::{DQuat, DVec2, DVec3};
use roadlens_network::Participant;

use super::{
    columns::{Columns, Header},
    names::{Role, Unit},
    rows::Row,
    times::{DateFormat, seconds_of},
    values::{DecimalMark, whole_number},
};
use crate::{HeadingUnit, Pose, Track, kinds::participant, osi};

/// esmini's poses are those of the rear axle, which its converted recordings leave unsaid.
const ESMINI_MIDDLE_AHEAD: f64 = 1.4;
const MAX_QUOTED_CHARACTERS: usize = 40;

/// A spreadsheet counts so many days up to 1970.
const SPREADSHEET_DAYS: f64 = 25_569.0;
/// A spreadsheet has these days from 2001 to 2097. As seconds, their steps would be those of over 1,000 Hz.
pub const SERIAL_DATES: std::ops::Range<f64> = 37_000.0..72_000.0;

/// What the numbers in a column of times count.
#[derive(Clone, Copy)]
pub enum Clock {
    /// There are so many in a second.
    Ticks(f64),
    SpreadsheetDays,
}

impl Clock {
    fn seconds(self, number: f64) -> f64 {
        match self {
            Self::Ticks(per_second) => number / per_second,
            // A spreadsheet keeps milliseconds.
            Self::SpreadsheetDays => ((number - SPREADSHEET_DAYS) * 86_400_000.0).round() / 1000.0,
        }
    }
}

pub struct Layout {
    pub header: Header,
    pub mark: DecimalMark,
    /// This is for the column of times, or else that of frames.
    pub clock: Option<Clock>,
    pub date_format: DateFormat,
    pub has_whole_ids: bool,
    pub heading_unit: HeadingUnit,
    pub is_levelx: bool,
    /// highD gives the upper left corner of a box in a picture, whose width is the car's length.
    is_highd: bool,
}

impl Layout {
    pub fn new(header: Header, mark: DecimalMark) -> Self {
        let is_highd = header.has("frontsightdistance");
        let is_levelx = is_highd || header.has("tracklifetime") || (header.has("recordingid") && header.has("xcenter"));
        Self {
            header,
            mark,
            clock: None,
            date_format: None,
            has_whole_ids: false,
            heading_unit: HeadingUnit::Rad,
            is_levelx,
            is_highd,
        }
    }

    /// Lengths and speeds come in metres and m/s.
    pub fn number(&self, row: &Row, columns: &Columns, role: Role) -> Option<f64> {
        let index = columns[role]?;
        let scale = if let Some(Unit::Scale(scale)) = self.header.names[index].unit { scale } else { 1.0 };
        Some(self.mark.number(row.bytes(index))? * scale)
    }

    fn why_unusable(&self, row: &Row, index: usize, wanted: &str) -> String {
        let (name, text) = (&self.header.names[index].text, row.text(index));
        match text.chars().take(MAX_QUOTED_CHARACTERS).collect::<String>() {
            text if text.is_empty() => format!("{name} is empty"),
            text => format!("{name} is \"{text}\", not {wanted}"),
        }
    }

    /// Gives the text of a time, after that of its date where that has a column of its own.
    pub fn written_time(&self, row: &Row, columns: &Columns) -> String {
        let texts = [Role::Date, Role::Time].into_iter().filter_map(|role| Some(row.text(columns[role]?)));
        texts.collect::<Vec<_>>().join(" ")
    }

    pub fn time(&self, row: &Row, columns: &Columns) -> Result<Option<f64>, String> {
        let role = if columns[Role::Time].is_some() { Role::Time } else { Role::Frame };
        let Some((index, clock)) = columns[role].zip(self.clock) else { return Ok(None) };
        let lacks_date = || columns[Role::Date].is_some_and(|date| row.bytes(date).is_empty());
        let written = || seconds_of(&self.written_time(row, columns), self.date_format).filter(|_| !lacks_date());
        let by_serial_date = || {
            let days = self.number(row, columns, Role::Date).filter(|days| SERIAL_DATES.contains(days))?;
            Some(Clock::SpreadsheetDays.seconds(days.floor()) + seconds_of(&row.text(index), None)?)
        };
        let nanoseconds = self.number(row, columns, Role::Nanoseconds).unwrap_or(0.0);
        let seconds = self.number(row, columns, role).map(|number| clock.seconds(number) + nanoseconds / 1e9);
        // Where the time of day can be read, the date is at fault.
        let why = || match columns[Role::Date].filter(|_| seconds_of(&row.text(index), None).is_some()) {
            Some(date) => self.why_unusable(row, date, "a date such as 2026-12-31"),
            None => self.why_unusable(row, index, "a number or a time such as 2026-12-31 14:05:09.5"),
        };
        seconds.or_else(by_serial_date).or_else(written).map(Some).ok_or_else(why)
    }

    pub fn id<'a>(&self, row: &'a Row, columns: &Columns) -> &'a [u8] {
        let field = columns[Role::Track].map_or(&[][..], |index| row.bytes(index));
        whole_number(field).filter(|_| self.has_whole_ids).unwrap_or(field)
    }

    /// Tells whether a field that a pose can do without holds something other than a number or a word for none.
    pub fn has_stray_text(&self, row: &Row, columns: &Columns, pose: &Pose) -> bool {
        let lacking = [(Role::Z, pose.z), (Role::Heading, pose.heading), (Role::Speed, pose.speed)];
        let fields = lacking.into_iter().filter(|(_, value)| value.is_none()).filter_map(|(role, _)| columns[role]);
        fields
            .map(|index| row.text(index).to_lowercase())
            .any(|text| !["", "nan", "na", "n/a", "none", "null"].contains(&&*text))
    }

    pub fn speed(&self, row: &Row, columns: &Columns) -> Option<f64> {
        let number = |role| self.number(row, columns, role);
        number(Role::Speed).map(f64::abs).or_else(|| Some(number(Role::Vx)?.hypot(number(Role::Vy)?)))
    }

    fn heading(&self, row: &Row, columns: &Columns) -> Option<f64> {
        let number = |role| self.number(row, columns, role);
        number(Role::Heading).map(|value| self.heading_unit.to_radians(value)).or_else(|| {
            let [x, y] = [Role::Qx, Role::Qy].map(|role| number(role).unwrap_or(0.0));
            let rotation = DQuat::from_xyzw(x, y, number(Role::Qz)?, number(Role::Qw)?).normalize();
            rotation.is_finite().then(|| (rotation * DVec3::X).truncate().to_angle())
        })
    }

    /// The pose lacks its track. The error is a clause on the first field that cannot be used.
    pub fn pose(&self, row: &Row, columns: &Columns) -> Result<Pose, String> {
        let number = |role| self.number(row, columns, role);
        let coordinate =
            |role| number(role).ok_or_else(|| self.why_unusable(row, columns[role].unwrap_or(0), "a number"));
        let mut point = DVec2::new(coordinate(Role::X)?, coordinate(Role::Y)?);
        if self.is_highd {
            let size = DVec2::from([Role::Width, Role::Height].map(|role| number(role).unwrap_or(0.0)));
            point = (point + size / 2.0) * DVec2::new(1.0, -1.0);
        }
        let (time, heading, speed) = (self.time(row, columns)?, self.heading(row, columns), self.speed(row, columns));
        Ok(Pose { track: 0, time, point, z: number(Role::Z), heading, speed })
    }

    pub fn track(&self, row: &Row, columns: &Columns) -> Track {
        let number = |role| self.number(row, columns, role);
        let text = |role| columns[role].map(|index| row.text(index).into_owned());
        let [length, width, height] =
            [Role::Length, Role::Width, Role::Height].map(|role| number(role).filter(|it| *it > 0.0));
        // omega-prime has OSI's numbers, and levelX gives no size to those on foot or on two wheels.
        let by_number = || osi::participant(number(Role::Kind)? as u64, number(Role::VehicleKind)? as u64);
        let by_size = || (self.is_levelx && number(Role::Width) == Some(0.0)).then_some(Participant::Pedestrian);
        let is_esmini = || self.header.has("wheelrot").then_some(ESMINI_MIDDLE_AHEAD);
        let case = columns[Role::Case].map(|index| whole_number(row.bytes(index)).unwrap_or(row.bytes(index)));
        let id: Vec<_> = case.into_iter().chain([self.id(row, columns)]).map(String::from_utf8_lossy).collect();
        Track {
            id: id.join("/"),
            name: text(Role::Name).filter(|name| !name.is_empty()),
            kind: text(Role::Kind).and_then(|kind| participant(&kind)).or_else(by_number).or_else(by_size),
            size: if self.is_highd { [width, height, None] } else { [length, width, height] },
            middle_ahead: number(Role::MiddleAhead).or_else(is_esmini).unwrap_or(0.0),
        }
    }
}
