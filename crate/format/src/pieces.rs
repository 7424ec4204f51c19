//! Reads a large XML map in pieces, so that threads or workers can share the work and its text need not be in memory.
//!
//! The map does not depend on where the cuts fall, or on who reads a piece. If a piece cannot be read alone, the text
//! is read as a whole, which also explains any fault.

use std::{any::Any, ops::Range};

use roadlens_network::{SnapshotError, decode_snapshot, encode_snapshot};
use roadlens_source::{
    Findings, Lines, MAX_ELEMENTS, MAX_LANES, ReadError, SharedEnds, Source, Span, XmlPiece, parallel,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Document, FormatDescription, InputFile, PieceList, PieceReader, ReadContext, RoadOutline, piece_list::PieceFacts,
};

pub const MIN_PIECE_BYTES: usize = 1 << 20;
/// The preview of each piece takes a draw call.
pub const MAX_PIECES: usize = 250;

/// An XML format whose records can be read without knowing one another.
pub trait RecordFormat: Sync + 'static {
    type Records: Send + Serialize + DeserializeOwned;
    type Document: Document;

    /// A piece starts with a record that has one of these names.
    const CUT_BEFORE: &[&str];

    fn description(&self) -> &'static FormatDescription;

    fn read(&self, piece: &XmlPiece, findings: &Findings, progress: &dyn Fn(f64)) -> Result<Self::Records, ReadError>;

    /// Explains a fault of the whole text better than [`Self::read`] could.
    fn explain(&self, error: ReadError, _source: &Source, _context: &ReadContext) -> ReadError {
        error
    }

    /// A format whose lanes take much more memory than their text counts them, so that too many are refused early.
    fn lane_count(_records: &Self::Records) -> usize {
        0
    }

    /// There are none in a format whose roads are known only once all is read.
    fn outlines(_records: &Self::Records) -> Vec<RoadOutline> {
        Vec::new()
    }

    /// There is at least one piece, and they are in file order.
    fn join(self, source: Source, pieces: Vec<Self::Records>, findings: &Findings)
    -> Result<Self::Document, ReadError>;

    /// Gives the records of one of the pieces that were joined, as they would be read `shift` bytes further on.
    fn shifted_records(document: &Self::Document, index: usize, span: Span, shift: i64) -> Self::Records;
}

#[derive(Serialize, Deserialize)]
struct Piece<Records> {
    records: Records,
    facts: PieceFacts,
}

pub struct Pieces<F: RecordFormat> {
    format: F,
    /// The file is kept unless `source` holds its text.
    file: Option<InputFile>,
    source: Source,
    decoding: Findings,
    root: String,
    pieces: Vec<Option<Piece<F::Records>>>,
    /// These count the tags and the lanes so far.
    totals: [usize; 2],
    has_failed: bool,
}

fn decoded(file: InputFile, findings: &Findings) -> Result<Source, ReadError> {
    let (InputFile { name, bytes, .. }, mut source) = (file.whole()?, Source::default());
    source.add(&name, bytes, findings);
    Ok(source)
}

fn piece_bytes(source: &Source) -> usize {
    source.byte_count().div_ceil(MAX_PIECES).max(MIN_PIECE_BYTES)
}

impl<F: RecordFormat> Pieces<F> {
    pub fn new(format: F, file: InputFile) -> Self {
        let decoding = Findings::default();
        let (source, file) = match &file.stored {
            Some(stored) => (Source::left_in(&file.name, &file.bytes, stored.clone()), Some(file)),
            None => (decoded(file, &decoding).ok(), None),
        };
        let source = source.unwrap_or_default();
        let count = source.byte_count().div_ceil(piece_bytes(&source));
        let root = (count > 1).then(|| XmlPiece::root_of(&source)).flatten();
        let pieces = root.iter().flat_map(|_| (0..count).map(|_| None)).collect();
        let root = root.unwrap_or_default();
        Self { format, file, source, decoding, root, pieces, totals: [0; 2], has_failed: false }
    }

    fn lacks(&self, index: usize) -> bool {
        !self.has_failed && self.pieces.get(index).is_some_and(Option::is_none)
    }

    fn keep(&mut self, index: usize, piece: Option<Piece<F::Records>>) {
        let [tags, lanes] = piece.as_ref().map_or([0; 2], |piece| [piece.facts.tags, F::lane_count(&piece.records)]);
        self.totals = [self.totals[0] + tags, self.totals[1] + lanes];
        self.has_failed |= piece.is_none() || self.totals[0] > MAX_ELEMENTS || self.totals[1] > MAX_LANES;
        self.pieces[index] = piece.filter(|_| !self.has_failed);
    }

    fn append(&mut self, piece: Option<Piece<F::Records>>) {
        self.pieces.push(None);
        self.keep(self.pieces.len() - 1, piece);
    }

    fn read_between(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.append(read(&self.format, XmlPiece::between(&self.source, &self.root, range)));
        }
    }

    fn read_lacking(&mut self, progress: &dyn Fn(f64)) {
        /// Threads wait for the slowest of a batch, and a fault is noticed only after it.
        const PIECES_PER_THREAD: usize = 16;
        let lacking: Vec<_> = (0..self.pieces.len()).filter(|index| self.pieces[*index].is_none()).collect();
        for batch in lacking.chunks(PIECES_PER_THREAD * parallel::thread_count()) {
            if self.has_failed {
                return;
            }
            let Self { format, source, root, .. } = &*self;
            let pieces = parallel::map(batch, |index| read_piece(format, source, root, *index));
            batch.iter().zip(pieces).for_each(|(index, piece)| self.keep(*index, piece));
            progress((batch[batch.len() - 1] + 1) as f64 / self.pieces.len() as f64);
        }
    }

    fn read_whole(self, context: &ReadContext) -> Result<F::Document, ReadError> {
        let Self { format, file, source, pieces, .. } = self;
        drop(pieces);
        let source = file.map_or(Ok(source), |file| decoded(file, context.findings))?;
        let records = format.read(&XmlPiece::whole(&source), context.findings, context.progress);
        let records = records.map_err(|error| format.explain(error, &source, context))?;
        format.join(source, vec![records], context.findings)
    }
}

fn read<F: RecordFormat>(format: &F, piece: Option<XmlPiece>) -> Option<Piece<F::Records>> {
    let (piece, findings) = (piece?, Findings::default());
    let records = format.read(&piece, &findings, &|_| ()).ok()?;
    Some(Piece { records, facts: PieceFacts::of(&piece, findings) })
}

fn read_piece<F: RecordFormat>(format: &F, source: &Source, root: &str, index: usize) -> Option<Piece<F::Records>> {
    let bytes = piece_bytes(source);
    read(format, XmlPiece::cut(source, root, F::CUT_BEFORE, index * bytes..(index + 1) * bytes))
}

impl<F: RecordFormat> PieceReader for Pieces<F> {
    fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    fn is_shareable(&self) -> bool {
        self.source.is_stored()
    }

    fn read_piece(&mut self, index: usize) -> bool {
        if self.lacks(index) {
            self.keep(index, read_piece(&self.format, &self.source, &self.root, index));
        }
        !self.has_failed
    }

    fn outlines(&self, index: usize) -> Vec<RoadOutline> {
        self.pieces.get(index).and_then(Option::as_ref).map_or(Vec::new(), |piece| F::outlines(&piece.records))
    }

    fn send_piece(&mut self, index: usize) -> Result<Vec<u8>, SnapshotError> {
        encode_snapshot(&self.pieces.get_mut(index).and_then(Option::take))
    }

    fn receive_piece(&mut self, index: usize, sent: &[u8]) -> Result<(), SnapshotError> {
        if self.lacks(index) {
            self.keep(index, decode_snapshot(sent)?);
        }
        Ok(())
    }

    fn reuse(&mut self, earlier: &dyn Document, PieceList(list): &PieceList, SharedEnds(head, tail): SharedEnds) {
        let is_same_root = || XmlPiece::root_of(earlier.source()).as_ref() == Some(&self.root);
        let Some(document) = (earlier as &dyn Any).downcast_ref().filter(|_| !list.is_empty() && is_same_root()) else {
            return;
        };
        self.pieces.clear();
        let (mut done, mut shift, earlier_length) = (0, 0, earlier.source().byte_count());
        for (index, facts) in list.iter().enumerate().filter(|(_, facts)| facts.span.byte_count() > 0) {
            let to_end = earlier_length - facts.span.start as usize;
            let found = match facts.span {
                Span { start, end } if (end as usize) < head => Some(start as usize),
                _ if to_end < tail => self.source.byte_count().checked_sub(to_end),
                span => XmlPiece::find_again(&self.source, earlier.source(), span, shift),
            };
            let Some(start) = found.filter(|start| *start >= done) else { continue };
            self.read_between(done..start);
            (done, shift) = (start + facts.span.byte_count(), start as i64 - i64::from(facts.span.start));
            let records = F::shifted_records(document, index, facts.span, shift);
            self.append(Some(Piece { records, facts: facts.shifted(shift) }));
        }
        self.read_between(done..self.source.byte_count());
    }

    fn finish(mut self: Box<Self>, context: &ReadContext) -> Result<(Box<dyn Document>, PieceList), ReadError> {
        std::mem::take(&mut self.decoding).into_unsorted().into_iter().for_each(|it| context.findings.add(it));
        self.read_lacking(context.progress);
        if self.has_failed || self.pieces.is_empty() {
            return Ok((Box::new(self.read_whole(context)?), PieceList::default()));
        }
        let Self { format, source, pieces, .. } = *self;
        let (mut all_records, mut list, mut lines) = (Vec::new(), Vec::new(), Lines::default());
        for Piece { records, facts } in pieces.into_iter().flatten() {
            facts.report(format.description().rules, context.findings);
            lines.append(&facts.lines);
            all_records.push(records);
            list.push(facts);
        }
        Ok((Box::new(format.join(source.with_lines(lines), all_records, context.findings)?), PieceList(list)))
    }
}
