//! Tells a misspelt name from one that is only unknown.

/// Gives the known name that a word is a slip for: one wrong letter, or two in a long name. A word that is known has none.
pub fn meant<'a>(word: &str, known: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    if known.clone().any(|name| name.eq_ignore_ascii_case(word)) {
        return None;
    }
    let allowed = |name: &str| name.len().min(word.len() + 1).saturating_sub(2).min(1) + usize::from(name.len() >= 10);
    let near = known.filter(|name| name.len().abs_diff(word.len()) <= allowed(name));
    let slips = near.map(|name| (strsim::osa_distance(&word.to_ascii_lowercase(), &name.to_ascii_lowercase()), name));
    slips.filter(|(count, name)| *count <= allowed(name)).min().map(|(_, name)| name)
}
