//! Each test spoils a sound map in one way, and expects to hear of that and of nothing else.

mod asam;
mod autoware;
mod lanelets;
mod meaning;
mod roads;

use roadlens_check::{Finding, Severity, digest};
use roadlens_testing::{xodr::*, *};

/// The first under a rule.
#[track_caller]
fn finding(text: &str, rule: &str) -> Finding {
    let all = findings(text);
    all.iter().find(|finding| finding.rule.ends_with(rule)).unwrap_or_else(|| panic!("no {rule} in {all:#?}")).clone()
}

#[track_caller]
fn assert_says(text: &str, rule: &str, severity: Severity, words: &str) {
    let found = finding(text, rule);
    assert!(found.severity == severity && found.message.contains(words), "{found:?}");
}

fn in_revision(minor: u8, text: &str) -> String {
    text.replace("revMinor='8'", &format!("revMinor='{minor}'"))
}

/// Road 1 leads into road 2 at x = 100, by lane -1.
fn two_roads(first: impl Fn(Road) -> Road, second: impl Fn(Road) -> Road) -> String {
    let linked = |id, end, other, contact| {
        Road::new(id).with(&road_link(end, other, contact)).right(&driving(-1, &lane_link(end, -1)))
    };
    let second = second(linked("2", "predecessor", "1", "end").from(100.0, 0.0, 0.0));
    document(&format!("{}\n{}", first(linked("1", "successor", "2", "start")).xml(), second.xml()))
}

fn sound() -> String {
    two_roads(|road| road, |road| road)
}

#[test]
fn sound_maps_have_nothing_but_notes() {
    for text in [&sound(), SAMPLE_TOWN, FORK] {
        assert_eq!(rules(text), [""; 0]);
    }
}

#[test]
fn a_finding_has_its_line_column_place_and_lane() {
    let widths = format!("{}\n  {}", linear("width", 0.0, 4.0, 0.0), linear("width", 60.0, 2.0, -0.1));
    let found = finding(&Road::new("7").right(&lane(-1, "driving", &widths)).document(), "lane.negative-width");
    assert_eq!((found.line, found.column, found.item.as_deref()), (4, 3, Some("7/0/-1")));
    // The width is least at the end, where it is held at 0.
    assert_eq!(found.position, Some([100.0, 0.0, 0.0]));
    assert!(found.message.contains("-2.0000 m; expected 0 or more"), "{found:?}");
}

#[test]
fn repeats_of_a_rule_fold_into_one_group_with_errors_first() {
    let roads: String =
        (0..3).map(|id| Road::new(&id.to_string()).with(&road_link("successor", "9", "end")).xml()).collect();
    let groups = digest(
        findings(in_revision(1, &document(&format!("{roads}<road/>")))),
        &roadlens_engine::rules().collect::<Vec<_>>(),
    );
    let heads: Vec<_> = groups.iter().take(2).map(|group| (group.rule, group.count)).collect();
    assert_eq!(heads, [("value.missing", 1), ("link.dangling", 3)]);
}

#[test]
fn the_manual_lists_every_rule_and_no_other() {
    let rows = include_str!("../../../../docs/rules.md").lines().filter_map(|row| row.strip_prefix("| `"));
    let mut listed: Vec<_> = rows.filter_map(|row| row.split('`').next()).collect();
    let mut known: Vec<_> = roadlens_engine::rules().map(|rule| rule.id).collect();
    listed.sort_unstable();
    known.sort_unstable();
    assert_eq!(listed, known);
}
