//! Parses XML into a tree, or says why it cannot be.

use roxmltree::{Document, Error, ParsingOptions};

use crate::{Element, Findings, ReadError, Source, Span, limits::admit_tree, rules};

/// A parsed document.
pub struct Xml<'a> {
    document: Document<'a>,
    /// Where the document starts in the source.
    pub(crate) offset: usize,
    pub(crate) findings: &'a Findings,
}

impl<'a> Xml<'a> {
    pub fn parse(source: &'a Source, findings: &'a Findings) -> Result<Self, ReadError> {
        let text = source.text();
        if let Some(cause) = why_not_xml(text) {
            return Err(ReadError::at(source.place(Span::default()), cause).under(rules::MALFORMED));
        }
        admit_tree(source)?;
        let offset = declaration_offset(text);
        if offset > 0 {
            let message = "the XML declaration must come first; what stands before it is skipped";
            findings.warning(Span::default(), rules::DECLARATION, message.into());
        }
        match Document::parse_with_options(&text[offset..], ParsingOptions { allow_dtd: true, ..Default::default() }) {
            Ok(document) => Ok(Self { document, offset, findings }),
            Err(error) => Err(explain(&error, source, offset).under(rules::MALFORMED)),
        }
    }

    pub fn root(&self) -> Element<'_> {
        Element::new(self.document.root_element(), self)
    }
}

fn why_not_xml(text: &str) -> Option<&'static str> {
    match text.trim_start().as_bytes() {
        [] => Some("the file is empty"),
        [b'<', 0, ..] | [0, b'<', ..] => {
            Some("the file seems to be UTF-16 without a byte order mark; save it as UTF-8")
        }
        [b'<', ..] => None,
        _ => Some("the file is not XML"),
    }
}

/// Tools put licence comments before the declaration, which XML forbids.
fn declaration_offset(text: &str) -> usize {
    let mut rest = text.trim_start();
    while let Some((_, after)) = rest.strip_prefix("<!--").and_then(|comment| comment.split_once("-->")) {
        rest = after.trim_start();
    }
    if rest.starts_with("<?xml ") { text.len() - rest.len() } else { 0 }
}

fn explain(error: &Error, source: &Source, offset: usize) -> ReadError {
    let text = source.text();
    let place = |offset: usize| source.place(Span { start: offset as u32, end: offset as u32 });
    if matches!(error, Error::UnclosedRootNode | Error::UnexpectedEndOfStream | Error::NoRootNode) {
        return ReadError::at(place(text.len()), "the XML ends too early; the file may be cut short");
    }
    let at = offset + offset_of(&text[offset..], error.pos());
    let mut cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
    if let Error::UnexpectedCloseTag(_, name, _) = error
        && let Some(before) = text[..at].trim_end().strip_suffix(&format!("</{name}>"))
    {
        cause = format!("</{name}> is there twice; the first is on line {}", place(before.len()).line);
    }
    ReadError::at(place(at), format!("the XML is not well formed: {cause}"))
}

/// The parser counts characters, and ends lines at line feeds alone.
fn offset_of(text: &str, position: roxmltree::TextPos) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.row as usize - 1).map(str::len).sum();
    line_start + text[line_start..].chars().take(position.col as usize - 1).map(char::len_utf8).sum::<usize>()
}
