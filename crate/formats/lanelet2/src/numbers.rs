//! Formats numbers as they are written into a map.

pub fn decimal(value: f64, digits: usize) -> String {
    let text = format!("{value:.digits$}");
    Some(text.trim_end_matches('0').trim_end_matches('.')).filter(|text| *text != "-0").unwrap_or("0").to_owned()
}

pub fn metres(value: f64) -> String {
    decimal(value, 5)
}

pub fn degrees(value: f64) -> String {
    decimal(value, 11)
}
