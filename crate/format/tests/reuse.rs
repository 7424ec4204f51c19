//! After an edit, only the pieces that it has touched are parsed.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use roadlens_format::{
    Capabilities, Document, FileLayout, FormatDescription, InputFile, Lowered, PieceList, PieceReader, Pieces,
    ReadContext, RecordFormat,
};
use roadlens_source::{Findings, ReadError, SharedEnds, Source, Span, XmlPiece, read_records};

const PIECE_BYTES: usize = 1 << 20;

/// Counts the bytes that it parses.
struct Counting(Arc<AtomicUsize>);

struct Records(Arc<Source>, Vec<Vec<Span>>);

impl Document for Records {
    fn source(&self) -> &Arc<Source> {
        &self.0
    }

    fn lower(&self, _: &Findings) -> Result<Lowered, ReadError> {
        Err(ReadError::new("these records are no roads"))
    }
}

impl RecordFormat for Counting {
    type Records = Vec<Span>;
    type Document = Records;

    const CUT_BEFORE: &[&str] = &["item"];

    fn description(&self) -> &'static FormatDescription {
        &FormatDescription {
            id: "items",
            title: "Items",
            noun: "a list",
            files: FileLayout::Single { extensions: &[] },
            capabilities: Capabilities::NONE,
            variants: &[],
            root: None,
            lane_types: &[],
            rules: &[],
            opt_in_rules: &[],
        }
    }

    fn read(&self, piece: &XmlPiece, _: &Findings, _: &dyn Fn(f64)) -> Result<Vec<Span>, ReadError> {
        self.0.fetch_add(piece.span().byte_count(), Relaxed);
        let mut spans = Vec::new();
        read_records(piece, |record| spans.push(record.span())).map(|_| spans)
    }

    fn join(self, source: Source, pieces: Vec<Vec<Span>>, _: &Findings) -> Result<Records, ReadError> {
        Ok(Records(source.into(), pieces))
    }

    fn shifted_records(document: &Records, index: usize, _: Span, shift: i64) -> Vec<Span> {
        document.1[index].iter().map(|span| span.shifted(shift)).collect()
    }
}

type Version = (Box<dyn Document>, PieceList);

/// Gives the version, and how many pieces' worth of text was parsed for it.
fn read(text: &str, earlier: Option<&Version>) -> (Version, usize) {
    let parsed = Arc::new(AtomicUsize::new(0));
    let mut reader = Box::new(Pieces::new(Counting(parsed.clone()), InputFile::new("list", text)));
    earlier.inspect(|(document, pieces)| reader.reuse(&**document, pieces, SharedEnds::default()));
    let context = ReadContext { variants: &[], formats: &[], findings: &Findings::default(), progress: &|_| () };
    let version = reader.finish(&context).unwrap();
    let Records(source, pieces) = (&*version.0 as &dyn std::any::Any).downcast_ref().unwrap();
    let items = text.lines().filter(|line| line.starts_with("<item "));
    assert!(pieces.iter().flatten().map(|span| source.slice(*span)).eq(items));
    (version, (parsed.load(Relaxed) as f64 / PIECE_BYTES as f64).round() as usize)
}

#[test]
fn only_touched_pieces_are_parsed_again() {
    // Each line has 128 bytes.
    let item = |number: usize| format!("<item id='{number:0114}'/>\n");
    let [count, in_piece] = [6 * PIECE_BYTES / 128 - 1, PIECE_BYTES / 128];
    let mut text = format!("<list>\n{}</list>", (0..count).map(item).collect::<String>());
    let (mut version, parsed) = read(&text, None);
    assert_eq!(parsed, 6);
    let changes = [
        (vec![], 0),
        (vec![(9, item(1).repeat(40))], 1),
        (vec![(in_piece + 9, String::new()), (4 * in_piece + 9, item(1).repeat(3))], 2),
        (vec![(count - 1, "<item id='last'/>\n".into())], 1),
    ];
    for (replacements, touched) in changes {
        for (number, new) in replacements {
            text = text.replace(&item(number), &new);
        }
        let parsed;
        (version, parsed) = read(&text, Some(&version));
        assert_eq!(parsed, touched);
    }
}
