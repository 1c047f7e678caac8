//! XPath's four types and the conversions between them.

use std::borrow::Cow;
use std::ops::{Deref, Range};
use std::rc::Rc;

use super::Node;
use crate::document::Document;

/// Nodes in document order: part of a list that other sets can share.
#[derive(Clone)]
pub struct NodeSet {
    list: Rc<Vec<Node>>,
    range: Range<usize>,
}

impl NodeSet {
    pub fn in_order(nodes: Vec<Node>) -> Self {
        Self { range: 0..nodes.len(), list: Rc::new(nodes) }
    }

    pub fn from_any_order(mut nodes: Vec<Node>) -> Self {
        nodes.sort();
        nodes.dedup();
        Self::in_order(nodes)
    }

    pub fn slice(&self, part: Range<usize>) -> Self {
        Self { list: self.list.clone(), range: self.range.start + part.start..self.range.start + part.end }
    }
}

impl Deref for NodeSet {
    type Target = [Node];

    fn deref(&self) -> &[Node] {
        &self.list[self.range.clone()]
    }
}

#[derive(Clone)]
pub enum Value<'a> {
    Nodes(NodeSet),
    Text(Cow<'a, str>),
    Number(f64),
    Boolean(bool),
}

impl Node {
    /// The attribute's name and value, if it is one.
    pub(super) fn as_attribute(self, document: &Document) -> Option<(&str, &str)> {
        document.attributes(self.id).nth(self.attribute? as usize)
    }

    pub(super) fn text(self, document: &Document) -> &str {
        self.as_attribute(document).map_or_else(|| document.text(self.id), |(_, value)| value)
    }
}

impl<'a> Value<'a> {
    pub fn is_true(&self) -> bool {
        match self {
            Self::Nodes(nodes) => !nodes.is_empty(),
            Self::Text(text) => !text.is_empty(),
            Self::Number(number) => *number != 0.0 && !number.is_nan(),
            Self::Boolean(flag) => *flag,
        }
    }

    pub fn number(&self, document: &Document) -> f64 {
        match self {
            Self::Nodes(nodes) => nodes.first().map_or(f64::NAN, |node| parse_number(node.text(document))),
            Self::Text(text) => parse_number(text),
            Self::Number(number) => *number,
            Self::Boolean(flag) => f64::from(*flag),
        }
    }

    pub fn into_text(self, document: &'a Document) -> Cow<'a, str> {
        match self {
            Self::Nodes(nodes) => nodes.first().map_or("", |node| node.text(document)).into(),
            Self::Text(text) => text,
            Self::Number(f64::INFINITY) => "Infinity".into(),
            Self::Number(f64::NEG_INFINITY) => "-Infinity".into(),
            // Adding zero turns -0 into 0.
            Self::Number(number) => (number + 0.0).to_string().into(),
            Self::Boolean(flag) => flag.to_string().into(),
        }
    }
}

pub fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '\r')
}

pub fn parse_number(text: &str) -> f64 {
    let text = text.trim_matches(is_space);
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b'-');
    is_plain.then(|| text.parse().ok()).flatten().unwrap_or(f64::NAN)
}
