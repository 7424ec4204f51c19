//! Settles the units of times and headings, from options, from names, and from the motion in a table's first rows.

use glam::DVec2;
use roadlens_source::quantile;
use rustc_hash::FxHashMap;

use super::{
    layout::{Clock, Layout, SERIAL_DATES},
    names::{Role, Unit},
    rows::Row,
    times::{DateFormat, date_format},
};
use crate::{HeadingUnit, Question, TimeUnit, TrackError, TrackOptions};

/// These seconds since 1970 lie from 2001 to 2096.
const EPOCH_SECONDS: std::ops::Range<f64> = 1e9..4e9;
const MAX_STEP_DAYS: f64 = 9e-4;
const DATES_TRIED: usize = 200;
/// Times that are closer than this are seconds. Others may as well be milliseconds.
const MAX_SURE_STEP: f64 = 10.0;
const MAX_STEP_SECONDS: f64 = 600.0;
const LEVELX_FRAME_RATE: f64 = 25.0;
/// Only a way of so many metres shows a direction.
const TELLING_WAY: std::ops::Range<f64> = 3.0..50.0;
const METRES_PER_DEGREE: f64 = 111_320.0;

impl Layout {
    fn value(&self, row: &Row, role: Role) -> Option<f64> {
        self.number(row, &self.header.blocks[0], role)
    }

    /// Gives the way from one row to another, in metres.
    fn way(&self, [from, to]: [&Row; 2]) -> Option<DVec2> {
        let point = |row| Some(DVec2::new(self.value(row, Role::X)?, self.value(row, Role::Y)?));
        let (from, to) = (point(from)?, point(to)?);
        let per_degree = DVec2::new(from.y.to_radians().cos(), 1.0) * METRES_PER_DEGREE;
        Some((to - from) * if self.header.is_geographic { per_degree } else { DVec2::ONE })
    }

    /// Pairs each row with a later one of its track, which is the next that `is_far_enough`.
    fn steps<'a>(&self, rows: &'a [Row], is_far_enough: impl Fn([&Row; 2]) -> bool) -> Vec<[&'a Row; 2]> {
        let (mut latest, mut steps) = (FxHashMap::default(), Vec::new());
        for row in rows.iter().filter(|row| self.way([row, row]).is_some()) {
            let id = self.header.blocks[0][Role::Track].map(|index| row.bytes(index));
            let before = latest.entry(id).or_insert(row);
            if is_far_enough([before, row]) {
                steps.push([std::mem::replace(before, row), row]);
            }
        }
        steps
    }

    fn change(&self, [from, to]: [&Row; 2], role: Role) -> Option<f64> {
        Some(self.value(to, role)? - self.value(from, role)?).filter(|change| *change != 0.0)
    }

    pub(super) fn clock(&self, rows: &[Row], options: &TrackOptions) -> Result<Clock, TrackError> {
        let (name, counting) = (self.header.name(Role::Time), |unit: TimeUnit| Clock::Ticks(unit.per_second()));
        if let (None, Some(Unit::LongTime(seconds))) = (options.time_unit, name.and_then(|name| name.unit)) {
            return Ok(Clock::Ticks(1.0 / seconds));
        }
        let named = name.and_then(|name| if let Some(Unit::Time(unit)) = name.unit { Some(unit) } else { None });
        let first = rows.iter().find_map(|row| Some((self.value(row, Role::Time)?, row.line)));
        let (None, Some(name), Some((first, line))) = (options.time_unit.or(named), name, first) else {
            return Ok(counting(options.time_unit.or(named).unwrap_or(TimeUnit::S)));
        };
        let steps = self.steps(rows, |pair| self.change(pair, Role::Time).is_some());
        let step = quantile(steps.iter().filter_map(|pair| self.change(*pair, Role::Time)).map(f64::abs), 0.5);
        if SERIAL_DATES.contains(&first) && step.is_some_and(|step| step < MAX_STEP_DAYS) {
            return Ok(Clock::SpreadsheetDays);
        }
        let step = step.unwrap_or(0.0);
        let is_epoch = |unit: &TimeUnit| {
            EPOCH_SECONDS.contains(&(first / unit.per_second())) && step / unit.per_second() <= MAX_STEP_SECONDS
        };
        let unit = TimeUnit::ALL.into_iter().find(is_epoch).or((step < MAX_SURE_STEP).then_some(TimeUnit::S));
        unit.map(counting).ok_or_else(|| TrackError::Ambiguous {
            message: format!(
                "\"{}\" goes from {first} on line {line} in steps of {step}, and names no unit",
                name.text
            ),
            question: Question::TimeUnit,
        })
    }

    /// Gives a warning for each length or speed whose brackets hold no known unit.
    pub(super) fn unknown_units(&self) -> impl Iterator<Item = String> {
        let in_plan = if self.header.is_geographic { &[][..] } else { &[(Role::X, "metres"), (Role::Y, "metres")] };
        in_plan.iter().chain(&[(Role::Z, "metres"), (Role::Speed, "m/s")]).filter_map(|(role, usual)| {
            let name = self.header.name(*role).filter(|name| name.unit.is_none() && name.text.contains(['[', '(']))?;
            Some(format!("\"{}\" names no known unit, and is read in {usual}", name.text))
        })
    }

    pub(super) fn find_date_format(&self, rows: &[Row]) -> Result<DateFormat, TrackError> {
        let spread = rows.iter().step_by(rows.len().div_ceil(DATES_TRIED).max(1)).chain(rows.last());
        let texts: Vec<_> = spread.map(|row| self.written_time(row, &self.header.blocks[0])).collect();
        date_format(&texts).map_err(|text| TrackError::DayOrMonth(text.into()))
    }

    /// Velocities tell how long a frame lasts.
    pub(super) fn frame_rate(&self, rows: &[Row]) -> Option<f64> {
        let rate = |pair: &[&Row; 2]| {
            let speed = pair.iter().map(|row| self.speed(row, &self.header.blocks[0])).sum::<Option<f64>>()? / 2.0;
            Some(speed * self.change(*pair, Role::Frame)? / self.way(*pair)?.length())
        };
        let steps = self.steps(rows, |pair| self.way(pair).is_some_and(|way| way.length() >= TELLING_WAY.start));
        let measured = quantile(steps.iter().filter_map(rate), 0.5);
        let is_whole = |rate: &f64| *rate >= 0.9 && (rate / rate.round() - 1.0).abs() < 0.02;
        measured.filter(is_whole).map(f64::round).or(self.is_levelx.then_some(LEVELX_FRAME_RATE))
    }

    /// Also gives a warning where the motion has overruled the usual unit.
    pub(super) fn heading_unit(&self, rows: &[Row]) -> (HeadingUnit, Option<String>) {
        let Some(name) = self.header.name(Role::Heading) else { return (HeadingUnit::Rad, None) };
        let is_large = rows.iter().filter_map(|row| self.value(row, Role::Heading)).any(|value| value.abs() > 7.0);
        let is_compass =
            name.is_one_of("course bearing azimuth cog") || (self.header.is_geographic && name.is_one_of("heading"));
        let usual = match name.unit {
            Some(Unit::Angle(HeadingUnit::Rad)) => return (HeadingUnit::Rad, None),
            Some(Unit::Angle(_)) if is_compass => HeadingUnit::Compass,
            _ if is_compass && (is_large || !name.is_one_of("heading")) => HeadingUnit::Compass,
            Some(Unit::Angle(_)) => HeadingUnit::Deg,
            _ if is_large || self.is_levelx => HeadingUnit::Deg,
            _ => HeadingUnit::Rad,
        };
        let steps = self.steps(rows, |pair| self.way(pair).is_some_and(|way| way.length() >= TELLING_WAY.start));
        let agreement = |unit: HeadingUnit, score: fn(f64) -> f64| {
            let cosine = |pair: &[&Row; 2]| {
                let way = self.way(*pair).filter(|way| TELLING_WAY.contains(&way.length()))?;
                let facing = |row| Some(DVec2::from_angle(unit.to_radians(self.value(row, Role::Heading)?)));
                Some(score((facing(pair[0])? + facing(pair[1])?).normalize_or_zero().dot(way.normalize())))
            };
            let cosines: Vec<_> = steps.iter().filter_map(cosine).collect();
            cosines.iter().sum::<f64>() / cosines.len() as f64
        };
        let others = [
            (HeadingUnit::Rad, "radians"),
            (HeadingUnit::Deg, "degrees anticlockwise from x"),
            (HeadingUnit::Compass, "degrees clockwise from north"),
        ];
        // A car may go backward, so the usual unit only has to lie along the way.
        let better =
            others.into_iter().find(|(unit, _)| agreement(usual, f64::abs) < 0.9 && agreement(*unit, |it| it) > 0.95);
        let warning =
            |(unit, words)| (unit, Some(format!("\"{}\" is read as {words}, since that fits the motion", name.text)));
        better.map_or((usual, None), warning)
    }
}
