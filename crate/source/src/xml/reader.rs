//! Reads the records of a document, in either of the scanner's modes.

use super::{
    Declarations, Element, RawElement, XmlPiece,
    fault::{Fault, why_not_xml},
    scanner::{Mode, Scanner},
};
use crate::{Findings, ReadError, Source, Span, rules};

/// An XML document that is checked as it is read. It can be read any number of times.
pub struct Xml<'a>(Scanner<'a>);

impl<'a> Xml<'a> {
    pub fn new(source: &'a Source, findings: &'a Findings) -> Self {
        Self(Scanner::new(source, findings, Mode::Strict))
    }

    /// Resumes a document that has been read before, so that [`Self::read_again`] knows its entities.
    pub fn resumed(source: &'a Source, findings: &'a Findings, root: Span) -> Self {
        let xml = Self::new(source, findings);
        // The prolog alone is not a whole document, so the scan ends in a fault.
        _ = xml.0.scan(&source.read(Span { start: 0, end: root.start }), 0, 1, &mut |_| Ok(()));
        xml
    }

    pub fn declarations(&self) -> Declarations {
        self.0.entities.declared.get().cloned().unwrap_or_default()
    }

    /// Does the same as [`Self::resumed`] without reading the prolog again, for another thread.
    pub fn with_declarations(source: &'a Source, findings: &'a Findings, declarations: &Declarations) -> Self {
        let mut xml = Self::new(source, findings);
        xml.0.entities.declared = declarations.clone().into();
        xml
    }

    /// Calls `visit` with each child of the root element. Returns the span of the root's start tag.
    pub fn read(&self, visit: impl FnMut(Element) -> Result<(), ReadError>) -> Result<Span, ReadError> {
        self.read_piece(&XmlPiece::whole(self.0.source), visit)
    }

    /// Does the same for a piece. Only the first piece has the root's own start tag.
    pub fn read_piece(
        &self,
        piece: &XmlPiece,
        mut visit: impl FnMut(Element) -> Result<(), ReadError>,
    ) -> Result<Span, ReadError> {
        if let Some(cause) = why_not_xml(&piece.text) {
            return Err(ReadError::at(self.0.source.place(Span::default()), cause).under(rules::MALFORMED));
        }
        let mut visit = |record: RawElement| visit(Element::new(record, &self.0)).map_err(Fault::Refused);
        let (root, tags) =
            self.0.scan(&piece.text, piece.offset, 1, &mut visit).map_err(|fault| piece.explain(fault))?;
        piece.tags.set(tags);
        Ok(root)
    }

    /// Calls `visit` with the element at a span, which [`Self::read`] has already checked.
    pub fn read_again<T>(&self, span: Span, mut visit: impl FnMut(Element) -> T) -> Option<T> {
        let mut outcome = None;
        self.read_each_again(&[span], |element| outcome = Some(visit(element)));
        outcome
    }

    /// Does the same for spans that are in order and close together, with one read of their file.
    pub fn read_each_again(&self, spans: &[Span], mut visit: impl FnMut(Element)) {
        let (Some(first), Some(last)) = (spans.first(), spans.last()) else { return };
        let text = self.0.source.read(Span { start: first.start, end: last.end });
        let mut visit = |record: RawElement| {
            visit(Element::new(record, &self.0));
            Ok(())
        };
        for span in spans {
            self.0.entities.reset_budget();
            let own = text.get((span.start - first.start) as usize..(span.end - first.start) as usize);
            _ = self.0.scan(own.unwrap_or_default(), span.start as usize, 0, &mut visit);
        }
    }
}

/// Calls `visit` with each child of the root element, whose values are not yet [`crate::unescaped`]. Returns the span
/// of the root's start tag.
pub fn read_records<'a>(piece: &'a XmlPiece, visit: impl FnMut(RawElement<'_, 'a>)) -> Result<Span, ReadError> {
    scan_leniently(piece.source, &piece.text, piece.offset, 1, visit).map_err(|fault| piece.explain(fault))
}

/// Calls `visit` with the record at a span that came from [`read_records`].
pub fn read_record(source: &Source, span: Span, mut visit: impl FnMut(RawElement)) {
    // The record was well formed the first time.
    _ = scan_leniently(source, &source.read(span), span.start as usize, 0, &mut visit);
}

fn scan_leniently<'a>(
    source: &Source,
    text: &'a str,
    offset: usize,
    level: usize,
    mut visit: impl FnMut(RawElement<'_, 'a>),
) -> Result<Span, Fault> {
    let mut visit = |record: RawElement<'_, 'a>| {
        visit(record);
        Ok(())
    };
    Ok(Scanner::new(source, &Findings::default(), Mode::Lenient).scan(text, offset, level, &mut visit)?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source_of(text: &str) -> Source {
        let mut source = Source::default();
        source.add("map", text, &Findings::default());
        source
    }

    /// Reads the attribute `a` of the only record, in a document with an internal DTD subset.
    fn value_with(declarations: &str, value: &str) -> Result<String, ReadError> {
        let source = source_of(&format!("<!DOCTYPE r [{declarations}]><r><e a='{value}'/></r>"));
        let mut found = String::new();
        Xml::new(&source, &Findings::default()).read(|element| {
            found = element.text("a").unwrap().into();
            Ok(())
        })?;
        Ok(found)
    }

    #[test]
    fn entities_expand_as_they_are_declared() {
        let cases = [
            "<!ENTITY w '4'>",
            "<!ENTITY w '4'><!ENTITY w '9'>",
            "<!ENTITY v \"&#52;\">\n<!ENTITY w '&v;'>",
            "<!-- <!ENTITY w '9'> --><!ENTITY w '4'>",
            "<!ENTITY % w '9'><!ENTITY w '4'>",
            "<!ELEMENT r ANY><!ATTLIST e a CDATA #IMPLIED><!ENTITY x SYSTEM 'x.xml'><!ENTITY w '4'>",
        ];
        for declarations in cases {
            assert_eq!(value_with(declarations, "&w;.5").unwrap(), "4.5", "{declarations}");
        }
    }

    #[test]
    fn external_entities_and_those_with_elements_are_refused() {
        let external = value_with("<!ENTITY w SYSTEM 'width.txt'>", "&w;").unwrap_err();
        assert!(external.cause.ends_with("&w; is not a known entity"), "{external}");
        assert_eq!(value_with("<!ENTITY w '<e/>'>", "4").unwrap_err().rule, rules::LIMIT);
    }

    #[test]
    fn both_modes_give_the_same_spans_and_only_the_strict_one_expands_values() {
        let source = source_of("<r>\n <x:E A=' 1&amp;2 '><c/></x:E>\n</r>");
        let (mut raw, mut strict) = (Vec::new(), Vec::new());
        let whole = XmlPiece::whole(&source);
        read_records(&whole, |record| raw.push((record.span(), record.is("e"), record.text("a")))).unwrap();
        let visit = |element: Element| {
            strict.push((element.span(), element.is("e"), element.text("a").map(str::to_owned)));
            Ok(())
        };
        Xml::new(&source, &Findings::default()).read(visit).unwrap();
        let span = Span { start: 5, end: 34 };
        assert_eq!(raw, [(span, true, Some("1&amp;2"))]);
        assert_eq!(strict, [(span, true, Some("1&2".to_owned()))]);
    }
}
