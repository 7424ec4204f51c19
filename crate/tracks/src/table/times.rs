//! Reads times that are written as dates, in the one spelling that a table has.

use jiff::{
    Timestamp,
    civil::{Date, DateTime, Time},
    tz::Offset,
};

/// ISO 8601 needs no format.
const DATE_FORMATS: [&str; 6] = ["%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %b %Y", "%d-%b-%Y"];
const TWELVE_HOURS: &str = "%I:%M:%S%.f %p";

/// `None` stands for ISO 8601.
pub type DateFormat = Option<&'static str>;

fn in_utc(moment: DateTime) -> Option<f64> {
    Some(Offset::UTC.to_timestamp(moment).ok()?.as_duration().as_secs_f64())
}

fn time_of_day(text: &str) -> Option<Time> {
    Time::strptime(TWELVE_HOURS, text).or_else(|_| Time::strptime("%H:%M:%S%.f", text)).or_else(|_| text.parse()).ok()
}

/// Gives the seconds since 1970 of a date and time, which is in UTC unless it says otherwise. For a time of day alone,
/// it gives those since midnight.
pub fn seconds_of(text: &str, format: DateFormat) -> Option<f64> {
    let colon = text.find(':')?;
    let Some(format) = format else {
        let zoned = text.parse::<Timestamp>().ok().map(|moment| moment.as_duration().as_secs_f64());
        let since_midnight = || Some(time_of_day(text)?.duration_since(Time::midnight()).as_secs_f64());
        return zoned.or_else(|| in_utc(text.parse().ok()?)).or_else(since_midnight);
    };
    let (date, time) = text.split_at(text[..colon].rfind(' ')?);
    in_utc(Date::strptime(format, date.trim_end_matches([' ', ','])).ok()?.to_datetime(time_of_day(time.trim())?))
}

/// Gives the format that reads most of some texts. The error is a text that two such formats read differently.
pub fn date_format(texts: &[String]) -> Result<DateFormat, &str> {
    let count = |format: DateFormat| texts.iter().filter_map(|text| seconds_of(text, format)).count();
    let counts: Vec<_> =
        [None].into_iter().chain(DATE_FORMATS.map(Some)).map(|format| (format, count(format))).collect();
    let most = counts.iter().map(|(_, count)| *count).max().unwrap_or(0);
    let mut best = counts.into_iter().filter(|(_, count)| *count == most).map(|(format, _)| format);
    let first = best.next().flatten();
    let differs = |other: DateFormat| texts.iter().find(|text| seconds_of(text, first) != seconds_of(text, other));
    best.find_map(differs).map_or(Ok(first), |text| Err(text))
}
