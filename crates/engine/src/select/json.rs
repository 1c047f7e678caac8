//! JSONPath, JSON inside scripts, and JSON-LD.

use html5ever::local_name;
use rustc_hash::FxHashMap;
use serde_json::{Deserializer, Map, Value};
use serde_json_path::JsonPath;
use trowel_model::limits;

use super::{Item, SyntaxError};
use crate::budget::{Budget, Overrun};

pub fn parse_path(source: &str) -> Result<JsonPath, SyntaxError> {
    let source = source.trim();
    SyntaxError::check_nesting(source, true)?;
    // Each one multiplies the matches by the depth of the data, inside a call that cannot be stopped.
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
    JsonPath::parse(source).map_err(|error| SyntaxError::new(source, error.position(), error.message()))
}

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

/// Text that is JSON, or a script that starts by assigning some: `window.state = {…};`.
pub fn embedded(text: &str) -> Result<Value, serde_json::Error> {
    serde_json::from_str(text).or_else(|error| {
        let assigned = text.find(['{', '[']).filter(|&at| text[..at].trim_end().ends_with('='));
        assigned.and_then(|at| Deserializer::from_str(&text[at..]).into_iter().next()).unwrap_or(Err(error))
    })
}

/// Sites put line breaks in JSON-LD's strings, and wrap it in comments or CDATA.
fn lenient(text: &str) -> Vec<Value> {
    let start =
        text.find("CDATA[").filter(|&at| !text[..at].contains('{')).map_or(0, |at| at + "CDATA[".len());
    let text = text[start..].trim_start_matches(|c| c != '{' && c != '[').replace(|c| c < ' ', " ");
    Deserializer::from_str(&text).into_iter().map_while(Result::ok).collect()
}

/// The objects of one `@type`, with references to other objects filled in.
pub fn linked_data(
    scope: &[Item],
    type_name: &str,
    wanted: usize,
    steps: &mut Budget,
    bytes: &mut Budget,
) -> Result<Vec<Value>, Overrun> {
    let (mut parsed, mut given) = (Vec::new(), Vec::new());
    for &item in scope {
        match item {
            Item::Json(value) => given.push(value),
            Item::Node(document, node) => {
                steps.spend(document.descendants(node).len())?;
                for script in
                    std::iter::once(node).chain(document.elements_named(node, local_name!("script")))
                {
                    if document
                        .attribute(script, "type")
                        .is_some_and(|kind| kind.to_ascii_lowercase().contains("ld+json"))
                    {
                        steps.scan(document.text(script))?;
                        parsed.extend(lenient(document.text(script)));
                    }
                }
            }
            other => parsed.extend(lenient(&other.text().unwrap_or_default())),
        }
    }
    let mut objects = Vec::new();
    parsed.iter().chain(given).for_each(|root| collect_objects(root, &mut objects));
    steps.spend(objects.len())?;
    let mut resolver = Resolver { definitions: FxHashMap::default(), open: Vec::new(), bytes };
    for &object in objects.iter().filter(|object| !is_reference(object)) {
        if let Some(id) = id_of(object) {
            resolver.definitions.entry(id).or_insert(object);
        }
    }
    let stands_for_itself = |object: &&Object| {
        !is_reference(object) || id_of(object).is_none_or(|id| !resolver.definitions.contains_key(id))
    };
    let matches: Vec<_> = objects
        .into_iter()
        .filter(|object| has_type(object, type_name))
        .filter(stands_for_itself)
        .take(wanted)
        .collect();
    matches.into_iter().map(|object| resolver.object(object)).collect()
}

type Object = Map<String, Value>;

/// Parents first. serde_json limits the depth.
fn collect_objects<'a>(value: &'a Value, objects: &mut Vec<&'a Object>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect_objects(item, objects)),
        Value::Object(object) => {
            objects.push(object);
            object.values().for_each(|item| collect_objects(item, objects));
        }
        _ => {}
    }
}

fn id_of(object: &Object) -> Option<&str> {
    object.get("@id")?.as_str()
}

fn is_reference(object: &Object) -> bool {
    object.keys().all(|key| key == "@id" || key == "@type")
}

fn has_type(object: &Object, wanted: &str) -> bool {
    let types = object
        .get("@type")
        .map_or(&[][..], |types| types.as_array().map_or(std::slice::from_ref(types), Vec::as_slice));
    types.iter().filter_map(Value::as_str).any(|name| short_type(name).eq_ignore_ascii_case(wanted))
}

struct Resolver<'a, 'b> {
    definitions: FxHashMap<&'a str, &'a Object>,
    /// The ids of the objects that are being copied. A reference to one of them stays a reference.
    open: Vec<&'a str>,
    bytes: &'b mut Budget,
}

impl<'a> Resolver<'a, '_> {
    fn value(&mut self, value: &'a Value) -> Result<Value, Overrun> {
        self.bytes.spend(size_of::<Value>() + value.as_str().map_or(0, str::len))?;
        match value {
            Value::Array(items) => items.iter().map(|item| self.value(item)).collect(),
            Value::Object(object) => {
                let can_follow = |id: &&str| {
                    is_reference(object)
                        && !self.open.contains(id)
                        && self.open.len() <= limits::JSONLD_REFERENCES
                };
                let definition =
                    id_of(object).filter(can_follow).and_then(|id| self.definitions.get(id).copied());
                self.object(definition.unwrap_or(object))
            }
            other => Ok(other.clone()),
        }
    }

    fn object(&mut self, object: &'a Object) -> Result<Value, Overrun> {
        let depth = self.open.len();
        self.open.extend(id_of(object));
        let copy = object.iter().map(|(key, value)| Ok((key.clone(), self.value(value)?))).collect();
        self.open.truncate(depth);
        copy
    }
}
