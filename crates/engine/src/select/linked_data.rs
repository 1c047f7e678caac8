//! JSON-LD objects by their type.

use html5ever::local_name;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};
use trowel_model::limits;

use super::{Item, SearchError, SyntaxError};
use crate::budget::{Budget, Overrun};
use crate::parse::leading_json;

type Object = Map<String, Value>;

pub fn parse_type(source: &str) -> Result<String, SyntaxError> {
    let name = short_type(source.trim());
    match name.char_indices().find(|&(_, c)| !c.is_alphanumeric() && c != '_' && c != '-') {
        None if !name.is_empty() => Ok(name.into()),
        other => {
            let at = source.trim_end().len() - name.len() + other.map_or(0, |(at, _)| at);
            Err(SyntaxError::new(source, at, "expected one type name, such as Recipe"))
        }
    }
}

/// `Recipe`, from `schema:Recipe` or `https://schema.org/Recipe` too.
fn short_type(name: &str) -> &str {
    name.rsplit(['/', ':', '#']).next().unwrap_or(name)
}

/// The objects of one `@type`, with references to other objects filled in.
pub fn find(
    scope: &[Item],
    type_name: &str,
    wanted: usize,
    steps: &mut Budget,
    bytes: &mut Budget,
) -> Result<Vec<Value>, SearchError> {
    let (mut texts, mut given) = (Vec::new(), Vec::new());
    for &item in scope {
        match item {
            Item::Json(value) => given.push(value),
            Item::Node(document, node) => {
                steps.spend(document.descendants(node).len())?;
                let is_data = |&script: &u32| {
                    document
                        .attribute(script, "type")
                        .is_some_and(|kind| kind.to_ascii_lowercase().contains("ld+json"))
                };
                let scripts =
                    std::iter::once(node).chain(document.elements_named(node, local_name!("script")));
                texts.extend(scripts.filter(is_data).map(|script| document.text(script).into()));
            }
            other => texts.extend(other.text()),
        }
    }
    let (mut parsed, mut unreadable) = (Vec::new(), None);
    for text in &texts {
        steps.scan(text)?;
        if let Err(error) = read_script(text, &mut parsed) {
            unreadable = unreadable.or(text.contains(type_name).then_some(error));
        }
    }
    let objects = all_objects(parsed.iter().chain(given));
    steps.spend(objects.len())?;
    let mut resolver = Resolver { parts: FxHashMap::default(), open: Vec::new(), bytes };
    for (id, object) in objects.iter().filter_map(|&object| Some((id_of(object)?, object))) {
        resolver.parts.entry(id).or_default().push(object);
    }
    let mut seen = FxHashSet::default();
    let matches = objects
        .into_iter()
        .filter(|object| has_type(object, type_name) && id_of(object).is_none_or(|id| seen.insert(id)));
    let found = matches.take(wanted).map(|object| resolver.object(object)).collect::<Result<Vec<_>, _>>()?;
    unreadable
        .filter(|_| found.is_empty())
        .map_or(Ok(found), |error| Err(SearchError::NotJson(format!("{error}, in the page's JSON-LD"))))
}

/// Sites wrap the JSON in comments or CDATA, and put several values in one script.
fn read_script(text: &str, values: &mut Vec<Value>) -> Result<(), serde_json_lenient::Error> {
    let mut rest =
        text.split_once("CDATA[").filter(|(before, _)| !before.contains('{')).map_or(text, |(_, rest)| rest);
    while let Some(read) = leading_json(&rest[rest.find(['{', '[']).unwrap_or(rest.len())..]) {
        let (value, length) = read?;
        rest = &rest[rest.find(['{', '[']).unwrap_or(0) + length..];
        values.push(value);
    }
    Ok(())
}

/// Level by level, so that what a page is about comes before what that only mentions.
fn all_objects<'a>(roots: impl Iterator<Item = &'a Value>) -> Vec<&'a Object> {
    fn add<'a>(value: &'a Value, objects: &mut Vec<&'a Object>) {
        objects.extend(value.as_object());
        value
            .as_array()
            .into_iter()
            .flatten()
            .chain(value.get("@graph"))
            .for_each(|inner| add(inner, objects));
    }
    let (mut objects, mut visited) = (Vec::new(), 0);
    roots.for_each(|root| add(root, &mut objects));
    while let Some(&object) = objects.get(visited) {
        object.iter().filter(|(key, _)| *key != "@graph").for_each(|(_, value)| add(value, &mut objects));
        visited += 1;
    }
    objects
}

fn id_of(object: &Object) -> Option<&str> {
    object.get("@id")?.as_str().filter(|id| !id.is_empty())
}

fn has_type(object: &Object, wanted: &str) -> bool {
    let types = object
        .get("@type")
        .map_or(&[][..], |types| types.as_array().map_or(std::slice::from_ref(types), Vec::as_slice));
    types.iter().filter_map(Value::as_str).any(|name| short_type(name).eq_ignore_ascii_case(wanted))
}

struct Resolver<'a, 'b> {
    /// For each id, the objects that say something about it.
    parts: FxHashMap<&'a str, Vec<&'a Object>>,
    /// The ids of the objects that are being copied. A reference to one of them stays a reference.
    open: Vec<&'a str>,
    bytes: &'b mut Budget,
}

impl<'a> Resolver<'a, '_> {
    fn value(&mut self, value: &'a Value) -> Result<Value, Overrun> {
        self.bytes.spend(size_of::<Value>() + value.as_str().map_or(0, str::len))?;
        match value {
            Value::Array(items) => items.iter().map(|item| self.value(item)).collect(),
            Value::Object(object) => self.object(object),
            other => Ok(other.clone()),
        }
    }

    /// Its own keys, then those that other objects with its id add.
    fn object(&mut self, object: &'a Object) -> Result<Value, Overrun> {
        let depth = self.open.len();
        let id = id_of(object).filter(|id| !self.open.contains(id) && depth <= limits::JSONLD_REFERENCES);
        let others = id.and_then(|id| self.parts.get(id)).cloned().unwrap_or_default();
        self.bytes.spend(others.len())?;
        self.open.extend(id);
        let mut copy = Object::new();
        for (key, value) in std::iter::once(object).chain(others).flatten() {
            if !copy.contains_key(key) {
                copy.insert(key.clone(), self.value(value)?);
            }
        }
        self.open.truncate(depth);
        Ok(copy.into())
    }
}
