//! Lays new XML out as the file around it is.

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Returns what the file adds to the indentation for each level, from the last example before an offset or the first
/// after it.
pub fn step_near(text: &str, offset: usize) -> &str {
    let is_tag = |line: &&str| line.trim_start().strip_prefix('<').is_some_and(|rest| !rest.starts_with(['!', '?']));
    let (before, after) = text.split_at(text[..offset].rfind(['\n', '\r']).unwrap_or(0));
    let earlier = before.rsplit(['\n', '\r']).filter(is_tag).map(indent);
    let later = after.split(['\n', '\r']).filter(is_tag).map(indent);
    let inner = later.clone().take(1).chain(earlier.clone());
    let pairs = earlier.zip(inner).chain(later.clone().zip(later.skip(1)));
    let mut steps = pairs.filter_map(|(outer, inner)| inner.strip_prefix(outer));
    steps.find(|step| !step.is_empty()).unwrap_or_default()
}

/// Gives each tag a line of its own. `lead` is the line end and indentation before the first.
pub fn unfolded(xml: &str, lead: &str, step: &str) -> String {
    let mut pieces = xml.split("><");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    let opens = |tag: &str| usize::from(!tag.starts_with('/') && !tag.ends_with('/') && !tag.contains("</"));
    let mut depth = opens(&text);
    for tag in pieces {
        depth = depth.saturating_sub(usize::from(tag.starts_with('/')));
        text.extend([">", lead, &step.repeat(depth), "<", tag]);
        depth += opens(tag);
    }
    text
}
