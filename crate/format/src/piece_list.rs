//! What is kept of a map's pieces, so that after an edit only those that have changed are read.

use roadlens_source::{Finding, FindingSite, Findings, Lines, Rule, Severity, Span, XmlPiece};
use serde::{Deserialize, Serialize};

/// All that reading a piece gives, but its records.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PieceFacts {
    pub span: Span,
    /// Each finding has its rule's id, and the count of those that are not listed.
    findings: Vec<(String, Severity, String, FindingSite, usize)>,
    pub lines: Lines,
    pub tags: usize,
}

/// Lists a document's pieces in file order. It is empty if the text was read as a whole.
#[derive(Default)]
pub struct PieceList(pub(crate) Vec<PieceFacts>);

impl PieceFacts {
    /// The piece has been read, with these findings.
    pub fn of(piece: &XmlPiece, findings: Findings) -> Self {
        let by_id = |it: Finding| (it.rule.id.into(), it.severity, it.message, it.site, it.unlisted);
        let findings = findings.into_unsorted().into_iter().map(by_id).collect();
        Self { span: piece.span(), findings, lines: piece.lines(), tags: piece.tag_count() }
    }

    pub fn shifted(&self, bytes: i64) -> Self {
        let mut facts = Self { span: self.span.shifted(bytes), ..self.clone() };
        facts.findings.iter_mut().for_each(|(.., site, _)| site.span = site.span.shifted(bytes));
        facts
    }

    pub fn report(&self, rules: &[&[Rule]], findings: &Findings) {
        for (id, severity, message, site, unlisted) in self.findings.iter().cloned() {
            let mut known = rules.iter().copied().flatten().chain(roadlens_source::rules::ALL);
            let rule = *known.find(|rule| rule.id == id).expect("a format lists its rules");
            findings.add(Finding { rule, severity, message, site, unlisted });
        }
    }
}
