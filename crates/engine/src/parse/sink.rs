//! Lets html5ever's tree builder build our tree.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use html5ever::interface::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::tendril::StrTendril;
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{Attribute, ExpandedName, LocalName, Namespace, QualName, local_name, ns};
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
pub fn tree_builder(source_bytes: usize) -> TreeBuilder<Handle, Sink> {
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

/// The tree builder asks for the names of its open elements all the time, so a handle carries its own.
#[derive(Clone, Debug)]
pub struct Handle {
    id: NodeId,
    space: &'static Namespace,
    name: LocalName,
}

static SPACES: [Namespace; 3] = [ns!(html), ns!(svg), ns!(mathml)];

impl Handle {
    fn unnamed(id: NodeId) -> Self {
        Self { id, space: &SPACES[0], name: local_name!("") }
    }
}

impl Sink {
    #[inline]
    fn insert(&self, parent: NodeId, before: Option<NodeId>, child: NodeOrText<Handle>) {
        let mut builder = self.builder.borrow_mut();
        match child {
            NodeOrText::AppendNode(node) => builder.insert(parent, before, node.id),
            NodeOrText::AppendText(text) => builder.insert_text(parent, before, &text),
        }
    }
}

impl TreeSink for Sink {
    type Handle = Handle;
    type Output = Builder;
    type ElemName<'a> = ExpandedName<'a>;

    fn finish(self) -> Builder {
        self.builder.into_inner()
    }

    fn parse_error(&self, _: Cow<'static, str>) {}

    fn get_document(&self) -> Handle {
        Handle::unnamed(ROOT)
    }

    #[inline]
    fn elem_name<'a>(&'a self, node: &'a Handle) -> ExpandedName<'a> {
        ExpandedName { ns: node.space, local: &node.name }
    }

    fn create_element(&self, name: QualName, attributes: Vec<Attribute>, flags: ElementFlags) -> Handle {
        let mut builder = self.builder.borrow_mut();
        let stored = stored_attributes(&attributes)
            .unwrap_or_else(|| builder.store_attributes(attributes.iter().map(written)));
        let (space, namespace) = match name.ns {
            ns!(svg) => (Space::Svg, &SPACES[1]),
            ns!(mathml) => (Space::MathMl, &SPACES[2]),
            _ => (Space::Html, &SPACES[0]),
        };
        let node = match flags.template {
            true => builder.create_template(stored),
            false => builder.create(Kind::Element(space), name.local.clone(), stored),
        };
        if flags.mathml_annotation_xml_integration_point {
            self.html_annotations.borrow_mut().push(node);
        }
        self.newest.set(Some(node));
        Handle { id: node, space: namespace, name: name.local }
    }

    fn create_comment(&self, text: StrTendril) -> Handle {
        Handle::unnamed(self.builder.borrow_mut().create_leaf(Kind::Comment, "", &text))
    }

    fn create_pi(&self, target: StrTendril, data: StrTendril) -> Handle {
        Handle::unnamed(self.builder.borrow_mut().create_leaf(Kind::Instruction, &target, &data))
    }

    #[inline]
    fn append(&self, &Handle { id: parent, .. }: &Handle, child: NodeOrText<Handle>) {
        self.insert(parent, None, child);
    }

    fn append_before_sibling(&self, sibling: &Handle, child: NodeOrText<Handle>) {
        self.append_based_on_parent_node(sibling, &self.get_document(), child);
    }

    fn append_based_on_parent_node(
        &self,
        &Handle { id: sibling, .. }: &Handle,
        &Handle { id: fallback, .. }: &Handle,
        child: NodeOrText<Handle>,
    ) {
        let parent = self.builder.borrow().parent(sibling);
        self.insert(parent.unwrap_or(fallback), parent.and(Some(sibling)), child);
    }

    fn append_doctype_to_document(&self, name: StrTendril, _: StrTendril, _: StrTendril) {
        let doctype = self.builder.borrow_mut().create_leaf(Kind::Doctype, &name, "");
        self.insert(ROOT, None, NodeOrText::AppendNode(Handle::unnamed(doctype)));
    }

    fn get_template_contents(&self, template: &Handle) -> Handle {
        Handle::unnamed(template.id + 1)
    }

    #[inline]
    fn same_node(&self, a: &Handle, b: &Handle) -> bool {
        a.id == b.id
    }

    fn set_quirks_mode(&self, mode: QuirksMode) {
        self.builder.borrow_mut().is_quirky = mode == QuirksMode::Quirks;
    }

    fn add_attrs_if_missing(&self, &Handle { id: node, .. }: &Handle, mut added: Vec<Attribute>) {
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

    fn remove_from_parent(&self, &Handle { id: node, .. }: &Handle) {
        self.builder.borrow_mut().detach(node);
    }

    fn reparent_children(&self, &Handle { id: from, .. }: &Handle, &Handle { id: to, .. }: &Handle) {
        self.builder.borrow_mut().move_children(from, to);
    }

    fn is_mathml_annotation_xml_integration_point(&self, node: &Handle) -> bool {
        self.html_annotations.borrow().binary_search(&node.id).is_ok()
    }

    fn allow_declarative_shadow_roots(&self, _: &Handle) -> bool {
        false
    }
}
