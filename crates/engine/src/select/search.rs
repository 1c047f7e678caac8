//! Runs any selector in any scope.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;
use typed_arena::Arena;

use super::{Item, Selector, css, json, linked_data, xpath};
use crate::PageError;
use crate::budget::{Budget, Overrun};
use crate::document::{Document, ROOT};
use crate::parse::parse_html;
use crate::regexp::Regexp;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    #[error(transparent)]
    Overrun(#[from] Overrun),
    #[error("the text to search is not JSON: {0}")]
    NotJson(String),
    #[error("the text cannot be read as HTML: {0}")]
    NotHtml(#[from] PageError),
}

/// Holds what searches make on the way, until the page is done.
#[derive(Default)]
pub struct Scratch {
    texts: Arena<String>,
    documents: Arena<Document>,
    values: Arena<Value>,
}

/// An address, as the key for something that stays in place for as long as a [`Search`].
pub(super) fn address<T: ?Sized>(of: &T) -> usize {
    std::ptr::from_ref(of).cast::<u8>().addr()
}

/// Runs selectors over one page, and remembers what would be slow to work out for each list item again.
pub struct Search<'a> {
    scratch: &'a Scratch,
    /// The steps left to the action that is searching.
    pub steps: Budget,
    pub bytes: Budget,
    css: css::Memory,
    xpath: xpath::Memory,
    parsed_html: FxHashMap<(usize, usize), &'a Document>,
    parsed_json: FxHashMap<(usize, usize), &'a Value>,
}

impl<'a> Search<'a> {
    pub fn new(scratch: &'a Scratch, steps: Budget) -> Self {
        let (css, xpath, parsed_html, parsed_json) = Default::default();
        Self { scratch, steps, bytes: Budget::bytes(), css, xpath, parsed_html, parsed_json }
    }

    pub fn keep_json(&self, value: Value) -> &'a Value {
        self.scratch.values.alloc(value)
    }

    fn keep_text(&mut self, text: Cow<'a, str>) -> Result<&'a str, Overrun> {
        match text {
            Cow::Borrowed(text) => Ok(text),
            Cow::Owned(text) => {
                self.bytes.spend(text.len()).map(|()| self.scratch.texts.alloc(text).as_str())
            }
        }
    }

    /// Finds matches in order. It may stop once it has `wanted` of them.
    pub fn find(
        &mut self,
        selector: &'a Selector,
        scope: &[Item<'a>],
        wanted: usize,
    ) -> Result<Vec<Item<'a>>, SearchError> {
        let mut found = Vec::new();
        match selector {
            Selector::Scope => found.extend_from_slice(scope),
            Selector::Css(selector) => self.find_css(selector, scope, wanted, &mut found)?,
            Selector::Xpath(expression) => self.find_xpath(expression, scope, wanted, &mut found)?,
            Selector::Regexp(regexp) => self.find_regexp(regexp, scope, wanted, &mut found)?,
            Selector::JsonPath(path) => self.find_json(path, scope, &mut found)?,
            Selector::JsonLd(type_name) => {
                let objects = linked_data::find(scope, type_name, wanted, &mut self.steps, &mut self.bytes)?;
                found.extend(objects.into_iter().map(|object| Item::Json(self.keep_json(object))));
            }
        }
        Ok(found)
    }

    fn find_regexp(
        &mut self,
        regexp: &Regexp,
        scope: &[Item<'a>],
        wanted: usize,
        found: &mut Vec<Item<'a>>,
    ) -> Result<(), Overrun> {
        for text in scope.iter().filter_map(|item| item.html()) {
            self.steps.scan(&text)?;
            let values = regexp.values(&text, &mut self.steps).filter_map(Result::transpose).take(wanted);
            for value in values.collect::<Result<Vec<_>, _>>()? {
                found.push(Item::Text(self.keep_text(value.to_owned().into())?));
            }
        }
        Ok(())
    }

    /// Of several scopes, such as all of a page's scripts, only one has to hold JSON.
    fn find_json(
        &mut self,
        path: &json::Path,
        scope: &[Item<'a>],
        found: &mut Vec<Item<'a>>,
    ) -> Result<(), SearchError> {
        let (mut has_json, mut failure) = (false, None);
        for &item in scope {
            let item = match item {
                Item::Json(Value::String(text)) if !path.is_root && text.starts_with(['{', '[']) => {
                    Item::Text(text)
                }
                other => other,
            };
            match self.as_json(item) {
                Ok(Some(root)) => {
                    has_json = true;
                    found.extend(path.query(root, &mut self.steps)?.into_iter().map(Item::Json));
                }
                Ok(None) => {}
                Err(error @ SearchError::NotJson(_)) => failure = failure.or(Some(error)),
                Err(other) => return Err(other),
            }
        }
        failure.filter(|_| !has_json).map_or(Ok(()), Err)
    }

    fn find_css(
        &mut self,
        selector: &'a css::Selector,
        scope: &[Item<'a>],
        wanted: usize,
        found: &mut Vec<Item<'a>>,
    ) -> Result<(), SearchError> {
        let mut rest = scope;
        while let Some((&first, others)) = rest.split_first() {
            rest = others;
            let first = match first {
                Item::Attribute(..) if let Some(Cow::Borrowed(value)) = first.text() => Item::Text(value),
                other => other,
            };
            let Item::Node(document, node) = self.as_markup(first)? else { continue };
            let mut nodes = vec![node];
            while let [Item::Node(same, node), others @ ..] = rest
                && std::ptr::eq(*same, document)
            {
                nodes.push(*node);
                rest = others;
            }
            let matches =
                css::Finder::new(document, &mut self.css, &mut self.steps).find(selector, nodes, wanted)?;
            found.extend(matches.into_iter().map(|node| Item::Node(document, node)));
        }
        Ok(())
    }

    fn find_xpath(
        &mut self,
        expression: &'a xpath::Expression,
        scope: &[Item<'a>],
        wanted: usize,
        found: &mut Vec<Item<'a>>,
    ) -> Result<(), SearchError> {
        let mut seen = FxHashSet::default();
        for &item in scope {
            let (document, context) = match self.as_markup(item)? {
                Item::Node(document, node) => (document, xpath::Node::of(node)),
                Item::Attribute(document, id, index) => {
                    (document, xpath::Node { id, attribute: Some(index) })
                }
                Item::Text(_) | Item::Json(_) => continue,
            };
            match expression.evaluate(document, context, &mut self.xpath, &mut self.steps)? {
                xpath::Answer::Text(text) => found.push(Item::Text(self.keep_text(text)?)),
                xpath::Answer::Nodes(nodes) => {
                    self.steps.spend(nodes.len().min(wanted))?;
                    let new = nodes
                        .iter()
                        .take(wanted)
                        .filter(|&&node| scope.len() == 1 || seen.insert((address(document), node)));
                    found.extend(new.map(|node| match node.attribute {
                        Some(index) => Item::Attribute(document, node.id, index),
                        None => Item::Node(document, node.id),
                    }));
                }
            }
        }
        Ok(())
    }

    /// A string is read as HTML.
    fn as_markup(&mut self, item: Item<'a>) -> Result<Item<'a>, SearchError> {
        let text = match item {
            Item::Text(text) => text,
            Item::Json(Value::String(text)) => text,
            other => return Ok(other),
        };
        let key = (address(text), text.len());
        if !self.parsed_html.contains_key(&key) {
            // Outside a table the parser drops rows and cells, which is what many “load more” replies hold.
            let is_table_part =
                ["<tr", "<td", "<th", "<tbody"].iter().any(|tag| text.trim_start().starts_with(tag));
            let document =
                if is_table_part { parse_html(&format!("<table>{text}"))? } else { parse_html(text)? };
            self.bytes.spend(document.memory_bytes() / 4)?;
            self.parsed_html.insert(key, self.scratch.documents.alloc(document));
        }
        Ok(Item::Node(self.parsed_html[&key], ROOT))
    }

    /// A JSON match as it is; anything else as the JSON in its text.
    pub fn as_json(&mut self, item: Item<'a>) -> Result<Option<&'a Value>, SearchError> {
        let text = match item {
            Item::Json(value) => return Ok(Some(value)),
            other => other.text().map(|text| self.keep_text(text)).transpose()?.unwrap_or_default(),
        };
        if text.trim().is_empty() {
            return Ok(None);
        }
        let key = (address(text), text.len());
        if !self.parsed_json.contains_key(&key) {
            self.steps.scan(text)?;
            self.bytes.spend(text.len())?;
            let value = json::embedded(text)?;
            self.parsed_json.insert(key, self.keep_json(value));
        }
        Ok(Some(self.parsed_json[&key]))
    }
}
