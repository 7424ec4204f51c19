mod lanelets;
mod roads;

use roadlens_edit::Edit;
use roadlens_format::InputFile;
use roadlens_testing::{open, xodr::Road};

fn try_bytes(bytes: &[u8], edit: &Edit) -> Result<Vec<u8>, String> {
    let files = open(bytes).edited(edit, vec![InputFile::new("map", bytes)]);
    let files = files.map_err(|error| error.to_string())?;
    Ok(files.ok_or("that would change nothing")?.main.bytes)
}

fn edited(text: &str, edit: Edit) -> String {
    String::from_utf8(try_bytes(text.as_bytes(), &edit).unwrap()).unwrap()
}

fn refusal(text: &str, edit: Edit) -> String {
    try_bytes(text.as_bytes(), &edit).unwrap_err()
}

/// From the first lane's exit.
fn link(lane: &str, other: &str, is_linked: bool) -> Edit {
    Edit::Link { lane: lane.into(), is_exit: true, other: other.into(), is_linked }
}

#[test]
fn every_other_byte_stays_in_any_encoding() {
    let padding = "<!-- Straße -->\r\n".repeat(20_000);
    let text =
        |declaration: &str, name: &str| format!("{declaration}{padding}{}", Road::new("1").attributes(name).document());
    let latin1 = |text: String| text.chars().map(|character| character as u8).collect::<Vec<_>>();
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    let declared = "<?xml version='1.0' encoding='ISO-8859-1'?>";
    let (old, new) = ("name='Süd'", "name='Süß道'");
    let cases = [
        (text("\u{feff}", old).into_bytes(), text("\u{feff}", new).into_bytes()),
        (utf16(text("\u{feff}", old)), utf16(text("\u{feff}", new))),
        (latin1(text(declared, old)), latin1(text(declared, "name='Süß&#36947;'"))),
    ];
    let edit = Edit::Xml { item: "road:1".into(), text: Road::new("1").attributes(new).xml() };
    for (before, after) in cases {
        assert!(try_bytes(&before, &edit).unwrap() == after);
    }
    let damaged = latin1(text("", old));
    let retyped = try_bytes(&damaged, &Edit::LaneType { lane: "1/0/1".into(), name: "bus".into() }).unwrap();
    assert!(retyped == latin1(text("", old).replacen("driving", "bus", 1)));
}

#[test]
fn typed_xml_takes_the_files_line_ends_and_must_be_whole() {
    let text = Road::new("1").with("\r\n<userData/>\r\n").document();
    let typed = |inside: &str| Edit::Xml { item: "road:1".into(), text: Road::new("1").with(inside).xml() };
    assert_eq!(
        edited(&text, typed("\n<userData/>\n<type s='0'/>\n")),
        text.replace("/>\r\n", "/>\r\n<type s='0'/>\r\n")
    );
    let cause = refusal(&text, typed("\n<userData>\n"));
    assert!(cause.starts_with("line 3, column "), "{cause}");
    assert!(cause.contains("the XML is not well formed: expected </userData>, not </road>"), "{cause}");
    assert_eq!(refusal(&text, typed("\n<userData/>\n")), "that would change nothing");
}
