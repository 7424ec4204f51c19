//! Numbers as read-outs give them.

/// A value that rounds to zero has no sign.
pub fn fixed(value: f64, digits: usize) -> String {
    let text = format!("{value:.digits$}");
    text.strip_prefix('-').filter(|rest| rest.trim_matches(['0', '.']).is_empty()).unwrap_or(&text).to_owned()
}

pub fn listed<const N: usize>(values: [f64; N], digits: usize) -> String {
    values.map(|value| fixed(value, digits)).join(", ")
}
