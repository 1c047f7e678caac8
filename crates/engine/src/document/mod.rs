//! A parsed page as one array of nodes in document order.
//!
//! A node's descendants are the nodes right after it, and all text lies in one buffer in the same
//! order. So a subtree is a range of ids, and its `textContent` is a slice.

mod builder;
mod serialize;

use std::ops::Range;

use html5ever::LocalName;

pub use builder::Builder;
pub use serialize::{Edge, escape, is_void};

/// A node's position in document order. The same bytes always give the same ids.
pub type NodeId = u32;
pub const ROOT: NodeId = 0;
const NONE: NodeId = NodeId::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The document, or the contents of a `<template>`.
    Root,
    Doctype,
    Element(Space),
    Text,
    Comment,
    Instruction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Html,
    Svg,
    MathMl,
    /// Any element of an XML document. Its name includes its prefix.
    Xml,
}

/// A range of one of the document's buffers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The limits on a page keep every buffer far below 4 GB.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub name: Span,
    pub value: Span,
}

#[derive(Debug)]
struct Node {
    name: LocalName,
    kind: Kind,
    parent: NodeId,
    previous: NodeId,
    /// The first node after its last descendant.
    end: NodeId,
    text_start: u32,
    /// An element's range of `attributes`; the range of `strings` for a comment or an instruction.
    data: Span,
}

#[derive(Debug)]
pub struct Document {
    /// The tree, then the contents of each template, then one closing entry.
    nodes: Vec<Node>,
    attributes: Vec<Attribute>,
    strings: String,
    text: String,
    /// Each template with the root of its contents, in order.
    templates: Vec<(NodeId, NodeId)>,
    pub is_quirky: bool,
    pub is_xml: bool,
}

impl Document {
    #[inline]
    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    /// An address that no other node of any document has.
    pub fn identity(&self, id: NodeId) -> &impl Sized {
        self.node(id)
    }

    #[inline]
    pub fn kind(&self, id: NodeId) -> Kind {
        self.node(id).kind
    }

    #[inline]
    pub fn is_element(&self, id: NodeId) -> bool {
        matches!(self.kind(id), Kind::Element(_))
    }

    #[inline]
    pub fn is_html(&self, id: NodeId) -> bool {
        self.kind(id) == Kind::Element(Space::Html)
    }

    #[inline]
    pub fn name(&self, id: NodeId) -> &LocalName {
        &self.node(id).name
    }

    /// The name of an HTML element; empty for any other node.
    pub fn tag(&self, id: NodeId) -> &str {
        if self.is_html(id) { self.name(id) } else { "" }
    }

    #[inline]
    pub fn end(&self, id: NodeId) -> NodeId {
        self.node(id).end
    }

    #[inline]
    pub fn descendants(&self, id: NodeId) -> Range<NodeId> {
        id + 1..self.end(id)
    }

    /// The HTML elements of one name inside a node.
    pub fn elements_named(&self, id: NodeId, name: LocalName) -> impl Iterator<Item = NodeId> {
        self.descendants(id).filter(move |&node| *self.name(node) == name && self.is_html(node))
    }

    #[inline]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        Some(self.node(id).parent).filter(|&parent| parent != NONE)
    }

    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.parent(id), |&node| self.parent(node))
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.descendants(id).next(), |&node| self.next_sibling(node))
    }

    #[inline]
    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        Some(self.end(id)).filter(|&next| self.node(next).previous == id)
    }

    pub fn following_siblings(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.next_sibling(id), |&node| self.next_sibling(node))
    }

    pub fn preceding_siblings(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let previous = |node: &NodeId| Some(self.node(*node).previous).filter(|&previous| previous != NONE);
        std::iter::successors(previous(&id), previous)
    }

    pub fn next_element(&self, id: NodeId) -> Option<NodeId> {
        self.following_siblings(id).find(|&node| self.is_element(node))
    }

    /// The DOM's `textContent`.
    #[inline]
    pub fn text(&self, id: NodeId) -> &str {
        let node = self.node(id);
        match node.kind {
            Kind::Comment | Kind::Instruction => &self.strings[node.data.range()],
            _ => &self.text[node.text_start as usize..self.node(node.end).text_start as usize],
        }
    }

    #[inline]
    fn attribute_spans(&self, id: NodeId) -> &[Attribute] {
        if self.is_element(id) { &self.attributes[self.node(id).data.range()] } else { &[] }
    }

    pub fn attributes(&self, id: NodeId) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.attribute_spans(id)
            .iter()
            .map(|at| (&self.strings[at.name.range()], &self.strings[at.value.range()]))
    }

    #[inline(always)]
    pub fn attribute(&self, id: NodeId, name: &str) -> Option<&str> {
        let strings = self.strings.as_bytes();
        let has_name = |at: &&Attribute| {
            at.name.range().len() == name.len() && &strings[at.name.range()] == name.as_bytes()
        };
        self.attribute_spans(id).iter().find(has_name).map(|at| &self.strings[at.value.range()])
    }

    /// Like the DOM's `getAttribute`, which ignores letter case on HTML elements.
    pub fn attribute_as_typed(&self, id: NodeId, name: &str) -> Option<&str> {
        let fits =
            |found: &str| if self.is_html(id) { found.eq_ignore_ascii_case(name) } else { found == name };
        self.attributes(id).find(|(found, _)| fits(found)).map(|(_, value)| value)
    }

    /// The node whose children are this node's contents: for a template, they lie outside the tree.
    pub fn contents(&self, id: NodeId) -> NodeId {
        self.templates
            .binary_search_by_key(&id, |&(template, _)| template)
            .map_or(id, |at| self.templates[at].1)
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
            + size_of_val(&self.attributes[..])
            + self.strings.len()
            + self.text.len()
    }
}
