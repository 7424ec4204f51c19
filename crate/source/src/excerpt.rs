//! A piece of a map's text for people to read. Its cost does not depend on the size of the file or of its lines.

use crate::{Source, Span};

/// An excerpt has this many bytes on each side of the focus.
const REACH: usize = 24_000;
/// A longer line is shown with a row for each tag.
const LONGEST_LINE: usize = 1000;

#[derive(Debug, Default)]
pub struct Excerpt {
    /// The text is rows, with a line feed between them.
    pub text: String,
    /// Each row has its line number in the file here.
    pub lines: Vec<u32>,
    /// These are the focus, then the start and end of the mark, in UTF-16 units of `text`.
    pub offsets: [u32; 3],
    /// These are the focus of the excerpt before this one, and of the one after.
    pub neighbours: [Option<u32>; 2],
}

impl Source {
    /// Returns the text around `focus`, from the file that holds it. An empty mark stands for the rest of its line.
    pub fn excerpt(&self, focus: u32, mark: Span) -> Excerpt {
        let file = self.file_span(focus);
        let [first, last, focus] = [file.start, file.end, focus.min(file.end)].map(|offset| offset as usize);
        let floor = |offset: usize| (0..=offset).rfind(|offset| self.is_char_boundary(*offset)).unwrap_or(0);
        let (base, focus) = (floor(focus.saturating_sub(REACH).max(first)), floor(focus));
        let (mut start, mut end) = (base, floor((focus + REACH).min(last)));
        let around = self.read(Span { start: start as u32, end: end as u32 });
        let text = |from: usize, to: usize| around.get(from - base..to - base).unwrap_or_default();
        // The excerpt is cut to whole lines if there are any, and otherwise to whole tags.
        if start > first {
            let before = text(start, focus);
            start += before.find('\n').map(|feed| feed + 1).or(before.find('<')).unwrap_or(0);
        }
        if end < last {
            let after = text(focus, end);
            end = after.rfind('\n').or(after.rfind('<')).filter(|at| *at > 0).map_or(end, |at| focus + at);
        }
        let neighbours = [(start > first).then_some(start as u32), (end < last).then_some(end as u32)];
        let mut excerpt = Excerpt { neighbours, ..Excerpt::default() };
        let (mut offset, mut units) = (start, 0);
        let mut wanted = [focus, mark.start as usize, mark.end as usize];
        for (row, line_end) in rows(text(start, end)).chain((start == end).then_some(("", 0))) {
            if mark.start == mark.end && (offset..=offset + row.len()).contains(&wanted[1]) {
                wanted[2] = offset + row.len();
            }
            // Where a line is split into rows, the mark's end belongs to the row before.
            let reached = [wanted[0] >= offset, wanted[1] >= offset, wanted[2] > offset || wanted[1] == offset];
            for ((found, at), _) in excerpt.offsets.iter_mut().zip(wanted).zip(reached).filter(|(_, is)| *is) {
                *found = (units + row[..row.floor_char_boundary(at - offset)].encode_utf16().count()) as u32;
            }
            let line = match excerpt.lines.last() {
                None => self.place(Span { start: start as u32, end: end as u32 }).line,
                Some(line) => line + u32::from(text(start, offset).ends_with(['\n', '\r'])),
            };
            excerpt.lines.push(line);
            excerpt.text.extend([row, "\n"]);
            (offset, units) = (offset + row.len() + line_end, units + row.encode_utf16().count() + 1);
        }
        excerpt.text.pop();
        excerpt
    }
}

/// Returns each row with the length of the line end that follows it.
fn rows(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let lines = text.split_inclusive('\n').flat_map(|line| {
        let (body, line_end) = line.strip_suffix("\r\n").map_or((line, 0), |body| (body, 2));
        let mut lines: Vec<_> = (body.split_inclusive('\r'))
            .map(|line| line.strip_suffix(['\r', '\n']).map_or((line, 0), |body| (body, 1)))
            .collect();
        match lines.last_mut() {
            Some((_, last @ 0)) => *last = line_end,
            _ => lines.extend((line_end > 0).then_some(("", line_end))),
        }
        lines
    });
    lines.flat_map(|(line, line_end)| {
        let mut tags: Vec<_> = line.split_inclusive('>').map(|tag| (tag, 0)).collect();
        match tags.last_mut().filter(|_| line.len() > LONGEST_LINE) {
            Some(last) => last.1 = line_end,
            None => tags = vec![(line, line_end)],
        }
        tags
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Findings;

    fn around(text: &str, marked: &str) -> (Excerpt, String) {
        let mut source = Source::default();
        source.add("map", text.as_bytes(), &Findings::default());
        let start = text.find(marked).unwrap() as u32;
        let excerpt = source.excerpt(start, Span { start, end: start + marked.len() as u32 });
        let units: Vec<_> = excerpt.text.encode_utf16().collect();
        let shown = String::from_utf16(&units[excerpt.offsets[1] as usize..excerpt.offsets[2] as usize]).unwrap();
        (excerpt, shown)
    }

    #[test]
    fn rows_follow_every_kind_of_line_end() {
        let (excerpt, shown) = around("<a n='🚗'>\r\n\r\n<b/>\r<c>\r\n</c>\n</a>", "<c>\r\n</c>");
        assert_eq!(excerpt.text, "<a n='🚗'>\n\n<b/>\n<c>\n</c>\n</a>");
        assert_eq!((shown.as_str(), excerpt.lines), ("<c>\n</c>", vec![1, 2, 3, 4, 5, 6]));
        assert_eq!(excerpt.neighbours, [None; 2]);
    }

    #[test]
    fn a_file_of_one_line_is_shown_in_part_and_tag_by_tag() {
        let filler = "<é/>".repeat(100_000);
        let (excerpt, shown) = around(&format!("{filler}<here/>{filler}"), "<here/>");
        assert_eq!(shown, "<here/>");
        assert!(excerpt.text.lines().all(|row| row == "<é/>" || row == "<here/>"));
        assert!(excerpt.lines.len() < 10_000 && excerpt.lines.iter().all(|line| *line == 1));
        assert!(excerpt.neighbours.iter().all(Option::is_some));
    }
}
