//! Lets html5ever's tree builder build our tree.

use std::borrow::Cow;
use std::cell::{Cell, Ref, RefCell};
use std::collections::HashSet;

use html5ever::interface::{ElemName, ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::tendril::StrTendril;
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{Attribute, LocalName, Namespace, QualName, local_name, ns};
use trowel_model::limits;

use crate::document::{Builder, Kind, NodeId, ROOT, Space, Span};

pub struct Sink {
    pub builder: RefCell<Builder>,
    /// The element made last, if it has not been taken.
    pub newest: Cell<Option<NodeId>>,
    /// The `annotation-xml` elements that hold HTML, in order.
    html_annotations: RefCell<Vec<NodeId>>,
}

/// A tree builder for a browser with scripts off.
pub fn tree_builder(source_bytes: usize) -> TreeBuilder<NodeId, Sink> {
    let builder = RefCell::new(Builder::new(source_bytes));
    let sink = Sink { builder, newest: Cell::new(None), html_annotations: RefCell::default() };
    TreeBuilder::new(sink, TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() })
}

/// One nameless attribute that stands for attributes which are stored already. The tree builder
/// hands it to each copy that it makes of the element.
pub fn stand_in(stored: Span) -> Vec<Attribute> {
    let digits = |number: u32| [21, 14, 7, 0].map(|shift| (number >> shift & 0x7f) as u8);
    let bytes = [digits(stored.start), digits(stored.end)];
    let value = std::str::from_utf8(bytes.as_flattened()).unwrap_or_default().into();
    vec![Attribute { name: QualName::new(None, ns!(), local_name!("")), value }]
}

fn stored_attributes(attributes: &[Attribute]) -> Option<Span> {
    let [only] = attributes else { return None };
    let number = |digits: &[u8]| digits.iter().fold(0, |number, &digit| number << 7 | u32::from(digit));
    let (start, end) =
        only.value.as_bytes().split_at_checked(4).filter(|_| only.name.local == local_name!(""))?;
    Some(Span { start: number(start), end: number(end) })
}

fn written(attribute: &Attribute) -> (Cow<'_, str>, &str) {
    let QualName { prefix, local, .. } = &attribute.name;
    let prefix = prefix.as_ref().filter(|prefix| !prefix.is_empty());
    (prefix.map_or(Cow::Borrowed(&**local), |prefix| format!("{prefix}:{local}").into()), &attribute.value)
}

#[derive(Debug)]
pub struct Name<'a>(Ref<'a, LocalName>, Kind);

impl ElemName for Name<'_> {
    #[inline]
    fn ns(&self) -> &Namespace {
        static SPACES: [Namespace; 3] = [ns!(html), ns!(svg), ns!(mathml)];
        match self.1 {
            Kind::Element(Space::Svg) => &SPACES[1],
            Kind::Element(Space::MathMl) => &SPACES[2],
            _ => &SPACES[0],
        }
    }

    #[inline]
    fn local_name(&self) -> &LocalName {
        &self.0
    }
}

impl Sink {
    #[inline]
    fn insert(&self, parent: NodeId, before: Option<NodeId>, child: NodeOrText<NodeId>) {
        let mut builder = self.builder.borrow_mut();
        match child {
            NodeOrText::AppendNode(node) => builder.insert(parent, before, node),
            NodeOrText::AppendText(text) => builder.insert_text(parent, before, &text),
        }
    }

    fn create_leaf(&self, kind: Kind, name: &str, text: &str) -> NodeId {
        let mut builder = self.builder.borrow_mut();
        let text = builder.store(text);
        builder.create(kind, name.into(), text)
    }
}

impl TreeSink for Sink {
    type Handle = NodeId;
    type Output = Builder;
    type ElemName<'a> = Name<'a>;

    fn finish(self) -> Builder {
        self.builder.into_inner()
    }

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn get_document(&self) -> NodeId {
        ROOT
    }

    #[inline]
    fn elem_name<'a>(&'a self, &node: &'a NodeId) -> Name<'a> {
        let builder = self.builder.borrow();
        let kind = builder.name(node).1;
        Name(Ref::map(builder, |builder| builder.name(node).0), kind)
    }

    fn create_element(&self, name: QualName, attributes: Vec<Attribute>, flags: ElementFlags) -> NodeId {
        let mut builder = self.builder.borrow_mut();
        let stored = stored_attributes(&attributes)
            .unwrap_or_else(|| builder.store_attributes(attributes.iter().map(written)));
        let space = match name.ns {
            ns!(svg) => Space::Svg,
            ns!(mathml) => Space::MathMl,
            _ => Space::Html,
        };
        let node = match flags.template {
            true => builder.create_template(stored),
            false => builder.create(Kind::Element(space), name.local, stored),
        };
        if flags.mathml_annotation_xml_integration_point {
            self.html_annotations.borrow_mut().push(node);
        }
        self.newest.set(Some(node));
        node
    }

    fn create_comment(&self, text: StrTendril) -> NodeId {
        self.create_leaf(Kind::Comment, "", &text)
    }

    fn create_pi(&self, target: StrTendril, data: StrTendril) -> NodeId {
        self.create_leaf(Kind::Instruction, &target, &data)
    }

    #[inline]
    fn append(&self, &parent: &NodeId, child: NodeOrText<NodeId>) {
        self.insert(parent, None, child);
    }

    fn append_before_sibling(&self, sibling: &NodeId, child: NodeOrText<NodeId>) {
        self.append_based_on_parent_node(sibling, &ROOT, child);
    }

    fn append_based_on_parent_node(&self, &sibling: &NodeId, &fallback: &NodeId, child: NodeOrText<NodeId>) {
        let parent = self.builder.borrow().parent(sibling);
        self.insert(parent.unwrap_or(fallback), parent.and(Some(sibling)), child);
    }

    fn append_doctype_to_document(&self, name: StrTendril, _: StrTendril, _: StrTendril) {
        self.insert(ROOT, None, NodeOrText::AppendNode(self.create_leaf(Kind::Doctype, &name, "")));
    }

    fn get_template_contents(&self, template: &NodeId) -> NodeId {
        template + 1
    }

    #[inline]
    fn same_node(&self, a: &NodeId, b: &NodeId) -> bool {
        a == b
    }

    fn set_quirks_mode(&self, mode: QuirksMode) {
        self.builder.borrow_mut().is_quirky = mode == QuirksMode::Quirks;
    }

    fn add_attrs_if_missing(&self, &node: &NodeId, mut added: Vec<Attribute>) {
        let mut builder = self.builder.borrow_mut();
        let present = builder.attributes_of(node).range();
        if added.is_empty() || present.len() >= limits::TAG_ATTRIBUTES {
            return;
        }
        let names: HashSet<_> =
            builder.attributes[present.clone()].iter().map(|at| &builder.strings[at.name.range()]).collect();
        added.retain(|attribute| !names.contains(&*attribute.name.local));
        let start = builder.attributes.len();
        builder.attributes.extend_from_within(present);
        let end = builder.store_attributes(added.iter().map(written)).range().end;
        builder.set_attributes(node, Span::new(start, end));
    }

    fn remove_from_parent(&self, &node: &NodeId) {
        self.builder.borrow_mut().detach(node);
    }

    fn reparent_children(&self, &from: &NodeId, &to: &NodeId) {
        self.builder.borrow_mut().move_children(from, to);
    }

    fn is_mathml_annotation_xml_integration_point(&self, node: &NodeId) -> bool {
        self.html_annotations.borrow().binary_search(node).is_ok()
    }

    fn allow_declarative_shadow_roots(&self, _: &NodeId) -> bool {
        false
    }
}
