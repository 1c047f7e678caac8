//! One interface over every kind of selector.

mod css;
mod cursor;
mod json;
mod linked_data;
mod search;
mod syntax_error;
mod xpath;

use std::borrow::Cow;

use serde_json::Value;
use trowel_model::SelectorType;

use crate::document::{Document, NodeId, ROOT};
use crate::regexp::Regexp;
use search::address;
pub use search::{Scratch, Search, SearchError};
pub use syntax_error::SyntaxError;

/// A match, or a scope to search in.
#[derive(Clone, Copy, Debug)]
pub enum Item<'a> {
    Node(&'a Document, NodeId),
    /// An element's attribute, by position.
    Attribute(&'a Document, NodeId, u32),
    Text(&'a str),
    Json(&'a Value),
}

impl<'a> Item<'a> {
    /// Its text as it stands. JSON's null has none.
    pub fn text(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Node(document, node) => Some(document.text(node).into()),
            Self::Attribute(document, node, index) => {
                Some(document.attributes(node).nth(index as usize)?.1.into())
            }
            Self::Text(text) => Some(text.into()),
            Self::Json(Value::String(text)) => Some(text.into()),
            Self::Json(Value::Null) => None,
            Self::Json(other) => Some(other.to_string().into()),
        }
    }

    /// Its inner HTML, or its text if it has no children to write.
    pub fn html(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Node(document, node) if node == ROOT || document.is_element(node) => {
                Some(document.inner_html(node).into())
            }
            other => other.text(),
        }
    }

    pub fn element(self) -> Option<(&'a Document, NodeId)> {
        match self {
            Self::Node(document, node) if document.is_element(node) => Some((document, node)),
            _ => None,
        }
    }
}

pub enum Selector {
    /// An empty selector.
    Scope,
    Css(css::Selector),
    Xpath(xpath::Expression),
    Regexp(Regexp),
    JsonPath(json::Path),
    JsonLd(String),
}

impl Selector {
    pub fn parse(kind: SelectorType, source: &str) -> Result<Self, SyntaxError> {
        SyntaxError::check_length(source)?;
        Ok(match kind {
            SelectorType::Regexp if !source.is_empty() => Self::Regexp(Regexp::parse(source)?),
            _ if source.trim().is_empty() => Self::Scope,
            SelectorType::Css | SelectorType::Regexp => Self::Css(css::Selector::parse(source)?),
            SelectorType::Xpath => Self::Xpath(xpath::Expression::parse(source)?),
            SelectorType::JsonPath => Self::JsonPath(json::Path::parse(source)?),
            SelectorType::JsonLd => Self::JsonLd(linked_data::parse_type(source)?),
        })
    }
}
