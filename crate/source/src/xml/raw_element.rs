//! The storage of one record, and the cursor through which every format reads it.

use std::borrow::Cow;

use crate::Span;

pub struct Node<'a> {
    pub name: &'a str,
    /// The node's attributes are this range of [`Record::attributes`].
    pub attributes: [u32; 2],
    pub span: Span,
    /// This is the index of the first later node that is not a descendant.
    pub next: u32,
}

/// A record holds one element and its descendants, in file order.
#[derive(Default)]
pub struct Record<'a> {
    pub nodes: Vec<Node<'a>>,
    pub attributes: Vec<(&'a str, Cow<'a, str>)>,
}

impl<'a> Record<'a> {
    pub fn root(&self) -> RawElement<'_, 'a> {
        RawElement { record: self, index: 0 }
    }
}

/// Names are short and mostly spelt alike, for which this is quicker than the standard comparison.
#[inline]
fn is_same_name(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(a, b)| a == b || a.eq_ignore_ascii_case(&b))
}

/// An element whose values outlive its record. Names match in any letter case and namespace.
#[derive(Clone, Copy)]
pub struct RawElement<'r, 'a> {
    record: &'r Record<'a>,
    index: usize,
}

impl<'r, 'a> RawElement<'r, 'a> {
    #[inline]
    fn node(self) -> &'r Node<'a> {
        &self.record.nodes[self.index]
    }

    #[inline]
    pub fn name(self) -> &'a str {
        self.node().name
    }

    #[inline]
    pub fn is(self, name: &str) -> bool {
        is_same_name(self.name(), name)
    }

    #[inline]
    pub fn span(self) -> Span {
        self.node().span
    }

    pub fn attribute_names(self) -> impl Iterator<Item = &'a str> {
        let [first, end] = self.node().attributes;
        self.record.attributes[first as usize..end as usize].iter().map(|(name, _)| *name)
    }

    /// Returns an attribute with its surrounding blanks.
    #[inline]
    pub fn value(self, name: &str) -> Option<&'r Cow<'a, str>> {
        let [first, end] = self.node().attributes;
        let attributes = &self.record.attributes[first as usize..end as usize];
        attributes.iter().find(|(own, _)| is_same_name(own, name)).map(|(_, value)| value)
    }

    /// Returns a trimmed attribute that is not yet [`crate::unescaped`], or `None` if it is absent or empty.
    pub fn text(self, name: &str) -> Option<&'a str> {
        let Cow::Borrowed(value) = self.value(name)? else { return None };
        Some(value.trim_ascii()).filter(|value| !value.is_empty())
    }

    pub fn elements(self) -> impl Iterator<Item = Self> {
        let (mut child, end) = (self.index + 1, self.node().next as usize);
        std::iter::from_fn(move || {
            let next = self.record.nodes.get(child).filter(|_| child < end)?.next;
            Some(Self { index: std::mem::replace(&mut child, next as usize), ..self })
        })
    }

    pub fn children(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.elements().filter(move |child| child.is(name))
    }
}
