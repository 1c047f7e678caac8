//! A tree that can be rearranged while it is parsed, and is then laid out as a [`Document`].

use html5ever::{LocalName, local_name};
use trowel_model::limits;

use super::{Attribute, Document, Kind, NONE, Node, NodeId, ROOT, Space, Span};
use crate::PageError;

struct Linked {
    name: LocalName,
    kind: Kind,
    depth: u16,
    parent: NodeId,
    previous: NodeId,
    next: NodeId,
    first_child: NodeId,
    last_child: NodeId,
    /// As in [`Node`]; for text, its range of the builder's `text`.
    data: Span,
}

pub struct Builder {
    nodes: Vec<Linked>,
    pub attributes: Vec<Attribute>,
    pub strings: String,
    text: String,
    pub is_quirky: bool,
    too_deep: bool,
    /// The depth of the node that was put in last.
    pub depth: usize,
}

impl Builder {
    pub fn new(source_bytes: usize) -> Self {
        let mut builder = Self {
            nodes: Vec::with_capacity(source_bytes / 32),
            attributes: Vec::with_capacity(source_bytes / 64),
            strings: String::with_capacity(source_bytes),
            text: String::with_capacity(source_bytes),
            is_quirky: false,
            too_deep: false,
            depth: 0,
        };
        builder.create(Kind::Root, local_name!(""), Span::default());
        builder
    }

    #[inline]
    fn at(&mut self, id: NodeId) -> &mut Linked {
        &mut self.nodes[id as usize]
    }

    /// Misnested formatting tags are copied, so a small page can ask for a huge tree.
    #[inline]
    pub fn check_limits(&self) -> Result<(), PageError> {
        if self.too_deep {
            Err(PageError::TooDeep)
        } else if self.nodes.len().max(self.attributes.len()) > limits::PAGE_NODES
            || self.strings.len() > 8 * limits::PAGE_BYTES
        {
            Err(PageError::TooManyNodes)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn create(&mut self, kind: Kind, name: LocalName, data: Span) -> NodeId {
        let (parent, previous, next, first_child, last_child) = (NONE, NONE, NONE, NONE, NONE);
        self.nodes.push(Linked {
            name,
            kind,
            depth: 0,
            parent,
            previous,
            next,
            first_child,
            last_child,
            data,
        });
        self.nodes.len() as NodeId - 1
    }

    pub fn create_leaf(&mut self, kind: Kind, name: &str, text: &str) -> NodeId {
        let text = self.store(text);
        self.create(kind, name.into(), text)
    }

    /// Creates a template and, as the node after it, the root of its contents.
    pub fn create_template(&mut self, attributes: Span) -> NodeId {
        let template = self.create(Kind::Element(Space::Html), local_name!("template"), attributes);
        self.create(Kind::Root, local_name!(""), Span::default());
        template
    }

    fn is_template(node: &Linked) -> bool {
        node.name == local_name!("template") && node.kind == Kind::Element(Space::Html)
    }

    pub fn store(&mut self, text: &str) -> Span {
        self.strings.push_str(text);
        Span::new(self.strings.len() - text.len(), self.strings.len())
    }

    pub fn store_attributes<N: AsRef<str>, V: AsRef<str>>(
        &mut self,
        pairs: impl Iterator<Item = (N, V)>,
    ) -> Span {
        let start = self.attributes.len();
        for (name, value) in pairs {
            let attribute = Attribute { name: self.store(name.as_ref()), value: self.store(value.as_ref()) };
            self.attributes.push(attribute);
        }
        Span::new(start, self.attributes.len())
    }

    pub fn attributes_of(&self, id: NodeId) -> Span {
        self.nodes[id as usize].data
    }

    pub fn set_attributes(&mut self, id: NodeId, attributes: Span) {
        self.at(id).data = attributes;
    }

    #[inline]
    pub fn name(&self, id: NodeId) -> (&LocalName, Kind) {
        let node = &self.nodes[id as usize];
        (&node.name, node.kind)
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        Some(self.nodes[id as usize].parent).filter(|&parent| parent != NONE)
    }

    /// Puts `child` in front of `before`, or at the end of `parent`.
    #[inline]
    pub fn insert(&mut self, parent: NodeId, before: Option<NodeId>, child: NodeId) {
        self.detach(child);
        let previous = match before {
            Some(next) => std::mem::replace(&mut self.at(next).previous, child),
            None => std::mem::replace(&mut self.at(parent).last_child, child),
        };
        match previous {
            NONE => self.at(parent).first_child = child,
            previous => self.at(previous).next = child,
        }
        let depth = self.at(parent).depth.saturating_add(1);
        let node = self.at(child);
        (node.parent, node.previous, node.next, node.depth) =
            (parent, previous, before.unwrap_or(NONE), depth);
        if Self::is_template(node) {
            self.at(child + 1).depth = depth;
        }
        self.depth = depth.into();
        self.too_deep |= self.depth > limits::PAGE_DEPTH;
    }

    /// Neighbouring texts become one node when the tree is laid out.
    #[inline]
    pub fn insert_text(&mut self, parent: NodeId, before: Option<NodeId>, text: &str) {
        if !text.is_empty() {
            let span = Span::new(self.text.len(), self.text.len() + text.len());
            self.text.push_str(text);
            let node = self.create(Kind::Text, local_name!(""), span);
            self.insert(parent, before, node);
        }
    }

    #[inline]
    pub fn detach(&mut self, id: NodeId) {
        let Linked { parent, previous, next, .. } = *self.at(id);
        if parent == NONE {
            return;
        }
        match previous {
            NONE => self.at(parent).first_child = next,
            previous => self.at(previous).next = next,
        }
        match next {
            NONE => self.at(parent).last_child = previous,
            next => self.at(next).previous = previous,
        }
        self.at(id).parent = NONE;
    }

    pub fn move_children(&mut self, from: NodeId, to: NodeId) {
        while self.at(from).first_child != NONE {
            let child = self.at(from).first_child;
            self.insert(to, None, child);
        }
    }

    pub fn finish(mut self, is_xml: bool) -> Result<Document, PageError> {
        self.check_limits()?;
        let mut layout = Layout { nodes: Vec::with_capacity(self.nodes.len() + 1), ..Layout::default() };
        layout.add_tree(&mut self.nodes, ROOT);
        let mut templates = Vec::new();
        while let Some(&(template, contents)) = layout.templates.get(templates.len()) {
            templates.push((template, layout.nodes.len() as NodeId));
            layout.add_tree(&mut self.nodes, contents);
        }
        layout.push(local_name!(""), Kind::Root, NONE, NONE, Span::default());
        let text = match layout.text[..] {
            [Span { start: 0, .. }] => self.text,
            _ => layout.text.iter().map(|span| &self.text[span.range()]).collect(),
        };
        let Self { attributes, strings, is_quirky, .. } = self;
        Ok(Document { nodes: layout.nodes, attributes, strings, text, templates, is_quirky, is_xml })
    }
}

#[derive(Default)]
struct Layout {
    nodes: Vec<Node>,
    /// The builder's text in document order. Usually that is one range.
    text: Vec<Span>,
    text_length: u32,
    /// Each template's new id, with the builder's id for its contents.
    templates: Vec<(NodeId, NodeId)>,
}

impl Layout {
    #[inline]
    fn push(&mut self, name: LocalName, kind: Kind, parent: NodeId, previous: NodeId, data: Span) -> NodeId {
        let id = self.nodes.len() as NodeId;
        self.nodes.push(Node {
            name,
            kind,
            parent,
            previous,
            end: id + 1,
            text_start: self.text_length,
            data,
        });
        id
    }

    fn add_tree(&mut self, linked: &mut [Linked], root: NodeId) {
        let (mut from, mut parent, mut previous) = (root, NONE, NONE);
        loop {
            let node = &mut linked[from as usize];
            if Builder::is_template(node) {
                self.templates.push((self.nodes.len() as NodeId, from + 1));
            }
            let continues_text = node.kind == Kind::Text
                && previous != NONE
                && self.nodes[previous as usize].kind == Kind::Text;
            if !continues_text {
                previous = self.push(std::mem::take(&mut node.name), node.kind, parent, previous, node.data);
            }
            if node.kind == Kind::Text {
                self.add_text(node.data);
            }
            if node.first_child != NONE {
                (from, parent, previous) = (node.first_child, previous, NONE);
                continue;
            }
            while from != root && linked[from as usize].next == NONE {
                self.nodes[parent as usize].end = self.nodes.len() as NodeId;
                (from, previous, parent) =
                    (linked[from as usize].parent, parent, self.nodes[parent as usize].parent);
            }
            if from == root {
                return;
            }
            from = linked[from as usize].next;
        }
    }

    fn add_text(&mut self, span: Span) {
        self.text_length += span.end - span.start;
        match self.text.last_mut() {
            Some(last) if last.end == span.start => last.end = span.end,
            _ => self.text.push(span),
        }
    }
}
