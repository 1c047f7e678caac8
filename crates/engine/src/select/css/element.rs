//! Shows our nodes to the `selectors` crate.

use std::fmt;

use cssparser::ToCss;
use precomputed_hash::PrecomputedHash;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::matching::{ElementSelectorFlags, MatchingContext};
use selectors::parser::{NonTSPseudoClass, PseudoElement, Selector, SelectorParseErrorKind};
use selectors::{OpaqueElement, SelectorImpl};

use crate::document::{Document, Kind, NodeId, ROOT};

pub fn parse_standard(css: &str) -> Option<Selector<Dialect>> {
    cssparser::Parser::new(css).parse_entirely(|input| Selector::parse(&Dialect, input)).ok()
}

#[derive(Clone, Debug)]
pub struct Dialect;

impl SelectorImpl for Dialect {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Word;
    type Identifier = Word;
    type LocalName = Word;
    type NamespaceUrl = Word;
    type NamespacePrefix = Word;
    type BorrowedNamespaceUrl = Word;
    type BorrowedLocalName = Word;
    type NonTSPseudoClass = Never;
    type PseudoElement = Never;
}

impl selectors::Parser<'_> for Dialect {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word(String);

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl ToCss for Word {
    fn to_css<W: fmt::Write>(&self, css: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, css)
    }
}

impl PrecomputedHash for Word {
    /// Only bloom filters use it, and we pass none.
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

/// The pseudo-classes that depend on more than the tree are matched in `state.rs`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Never {}

impl ToCss for Never {
    fn to_css<W: fmt::Write>(&self, _: &mut W) -> fmt::Result {
        match *self {}
    }
}

impl PseudoElement for Never {}

impl NonTSPseudoClass for Never {
    fn is_active_or_hover(&self) -> bool {
        match *self {}
    }

    fn is_user_action_state(&self) -> bool {
        match *self {}
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Element<'a>(pub &'a Document, pub NodeId);

impl Element<'_> {
    fn first_of(self, mut nodes: impl Iterator<Item = NodeId>) -> Option<Self> {
        nodes.find(|&node| self.0.is_element(node)).map(|node| Self(self.0, node))
    }
}

impl selectors::Element for Element<'_> {
    type Impl = Dialect;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.0.identity(self.1))
    }

    fn parent_element(&self) -> Option<Self> {
        self.first_of(self.0.ancestors(self.1))
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.first_of(self.0.preceding_siblings(self.1))
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.first_of(self.0.following_siblings(self.1))
    }

    fn first_element_child(&self) -> Option<Self> {
        self.first_of(self.0.children(self.1))
    }

    fn is_html_element_in_html_document(&self) -> bool {
        self.0.is_html(self.1)
    }

    fn has_local_name(&self, name: &Word) -> bool {
        **self.0.name(self.1) == *name.0
    }

    fn has_namespace(&self, _: &Word) -> bool {
        true
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.0.name(self.1) == other.0.name(other.1)
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Word>,
        name: &Word,
        test: &AttrSelectorOperation<&Word>,
    ) -> bool {
        self.0.attribute(self.1, &name.0).is_some_and(|value| test.eval_str(value))
    }

    fn has_id(&self, id: &Word, case: CaseSensitivity) -> bool {
        self.0.attribute(self.1, "id").is_some_and(|found| case.eq(found.as_bytes(), id.0.as_bytes()))
    }

    fn has_class(&self, class: &Word, case: CaseSensitivity) -> bool {
        let classes = self.0.attribute(self.1, "class").unwrap_or_default();
        classes.split_ascii_whitespace().any(|found| case.eq(found.as_bytes(), class.0.as_bytes()))
    }

    fn is_empty(&self) -> bool {
        self.0.children(self.1).all(|child| matches!(self.0.kind(child), Kind::Comment | Kind::Instruction))
    }

    fn is_root(&self) -> bool {
        self.0.parent(self.1) == Some(ROOT)
    }

    fn match_non_ts_pseudo_class(&self, never: &Never, _: &mut MatchingContext<Dialect>) -> bool {
        match *never {}
    }

    fn match_pseudo_element(&self, never: &Never, _: &mut MatchingContext<Dialect>) -> bool {
        match *never {}
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn is_link(&self) -> bool {
        false
    }

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Word) -> bool {
        false
    }

    fn imported_part(&self, _: &Word) -> Option<Word> {
        None
    }

    fn is_part(&self, _: &Word) -> bool {
        false
    }

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
