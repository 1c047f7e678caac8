//! JSONPath, and the JSON inside scripts.

use std::cell::RefCell;

use serde_json::Value;
use serde_json_path::JsonPath;
use serde_json_path::functions::{LogicalType, ValueType};
use trowel_model::limits;

use super::{SearchError, SyntaxError};
use crate::budget::{Budget, Overrun};
use crate::parse::{leading_json, parse_json};
use crate::regexp::Regexp;
use crate::value::summary;

/// A query cannot be stopped once it runs, so what it could cost is bounded before.
pub struct Path {
    path: JsonPath,
    /// Whether a filter in it searches the whole value again for each item.
    is_quadratic: bool,
    pub is_root: bool,
}

impl Path {
    pub fn parse(source: &str) -> Result<Self, SyntaxError> {
        let source = source.trim();
        SyntaxError::check_nesting(source, true)?;
        if let Some((at, _)) = source.match_indices("..").nth(limits::JSONPATH_DESCENTS) {
            return Err(SyntaxError::new(
                source,
                at,
                format!("use “..” at most {} times", limits::JSONPATH_DESCENTS),
            ));
        }
        if !source.starts_with('$') {
            return Err(SyntaxError::new(source, 0, "a JSONPath starts with “$”"));
        }
        let path = JsonPath::parse(source)
            .map_err(|error| SyntaxError::new(source, error.position(), error.message()))?;
        let inner_queries = source
            .split('$')
            .skip(2)
            .filter_map(|rest| rest.split([')', '=', '<', '>', '&', '|', '\'', '"']).next());
        let is_quadratic =
            inner_queries.into_iter().any(|query| query.contains(['*', '?', ':']) || query.contains(".."));
        Ok(Self { path, is_quadratic, is_root: source == "$" })
    }

    pub fn query<'a>(&self, root: &'a Value, steps: &mut Budget) -> Result<Vec<&'a Value>, Overrun> {
        if self.is_quadratic {
            steps.spend(size(root).saturating_pow(2))?;
        }
        let matches = self.path.query(root).all();
        steps.spend(1 + matches.len()).map(|()| matches)
    }
}

fn size(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(size).sum(),
        Value::Object(object) => object.values().map(size).sum(),
        _ => 0,
    }
}

/// The library's own `match` and `search` compile the pattern again for each item.
fn finds(text: &ValueType, pattern: &ValueType, (open, close): (&str, &str)) -> LogicalType {
    thread_local!(static COMPILED: RefCell<Vec<(String, Option<Regexp>)>> = const { RefCell::new(Vec::new()) });
    const KEPT: usize = 8;
    let (Some(Value::String(text)), Some(Value::String(pattern))) = (text.as_value(), pattern.as_value())
    else {
        return LogicalType::False;
    };
    let pattern = format!("{open}{pattern}{close}");
    COMPILED.with_borrow_mut(|compiled| {
        if !compiled.iter().any(|(known, _)| *known == pattern) {
            compiled.truncate(KEPT);
            compiled.insert(0, (pattern.clone(), Regexp::parse(&pattern).ok()));
        }
        let regexp =
            compiled.iter().find(|(known, _)| *known == pattern).and_then(|(_, regexp)| regexp.as_ref());
        regexp
            .is_some_and(|regexp| matches!(regexp.values(text, &mut Budget::steps(0)).next(), Some(Ok(_))))
            .into()
    })
}

#[serde_json_path_macros::function(name = "match")]
fn matches_whole(text: ValueType, pattern: ValueType) -> LogicalType {
    finds(&text, &pattern, ("^(?:", ")$"))
}

#[serde_json_path_macros::function]
fn search(text: ValueType, pattern: ValueType) -> LogicalType {
    finds(&text, &pattern, ("", ""))
}

/// Text that is JSON, or else the longest JSON that it assigns: `window.state = {…};`.
pub fn embedded(text: &str) -> Result<Value, SearchError> {
    /// Each try can read far before it fails.
    const TRIES: usize = 100;
    parse_json(text).or_else(|error| {
        let (mut longest, mut read_to) = (None::<(Value, usize)>, 0);
        let starts = text
            .match_indices(['{', '['])
            .map(|(at, _)| at)
            .filter(|&at| text[..at].trim_end().ends_with('='));
        for at in starts.take(TRIES) {
            if let Some(Ok((value, length))) = (at >= read_to).then(|| leading_json(&text[at..])).flatten() {
                read_to = at + length;
                longest = longest.filter(|(_, longest)| *longest >= length).or(Some((value, length)));
            }
        }
        let start = || summary(&text.trim().chars().take(40).collect::<String>().into());
        longest
            .map(|(value, _)| value)
            .ok_or_else(|| SearchError::NotJson(format!("{error}, in the text that starts {}", start())))
    })
}
