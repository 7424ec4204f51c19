//! An XML tree that can be edited, and that shares no code with the readers.

use std::{collections::BTreeMap, fmt};

use roadlens_source::escaped;

#[derive(Clone)]
pub struct Element {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Self>,
    text: String,
}

impl Element {
    pub fn parse(text: &str) -> Self {
        Self::of_node(roxmltree::Document::parse(text).unwrap().root_element())
    }

    fn of_node(node: roxmltree::Node) -> Self {
        Self {
            name: node.tag_name().name().into(),
            attributes: node.attributes().map(|it| (it.name().into(), it.value().into())).collect(),
            children: node.children().filter(roxmltree::Node::is_element).map(Self::of_node).collect(),
            text: node.children().filter_map(|it| it.text().filter(|_| it.is_text())).map(str::trim).collect(),
        }
    }

    /// An attribute that is absent is empty.
    pub fn get(&self, attribute: &str) -> &str {
        self.attributes.get(attribute).map_or("", String::as_str)
    }

    pub fn number(&self, attribute: &str) -> f64 {
        self.get(attribute).trim().parse().unwrap_or(0.0)
    }

    pub fn set(&mut self, attribute: &str, value: impl ToString) {
        self.attributes.insert(attribute.into(), value.to_string());
    }

    pub fn increase(&mut self, attribute: &str, amount: f64) {
        self.set(attribute, self.number(attribute) + amount);
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn all_mut(&mut self, name: &str) -> impl Iterator<Item = &mut Self> {
        self.children.iter_mut().filter(move |child| child.name == name)
    }

    pub fn first(&mut self, name: &str) -> Option<&mut Self> {
        self.all_mut(name).next()
    }

    pub fn any(&mut self, name: &str, random: &mut fastrand::Rng) -> Option<&mut Self> {
        random.choice(Vec::from_iter(self.all_mut(name)))
    }

    /// Visits this element and all that are inside it.
    pub fn visit(&mut self, visitor: &mut impl FnMut(&mut Self)) {
        visitor(self);
        self.children.iter_mut().for_each(|child| child.visit(visitor));
    }
}

impl fmt::Display for Element {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "<{}", self.name)?;
        self.attributes.iter().try_for_each(|(name, value)| write!(formatter, " {name}=\"{}\"", escaped(value)))?;
        write!(formatter, ">{}", escaped(&self.text))?;
        self.children.iter().try_for_each(|child| write!(formatter, "\n{child}"))?;
        write!(formatter, "</{}>", self.name)
    }
}
