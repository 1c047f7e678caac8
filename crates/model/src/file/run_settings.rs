//! The shape of the settings that a run reads.

use serde_json::{Value, json};

use super::value::{expected, flag, integer, is_blank, text, unknown_key};
use crate::Problem;
use Shape::{Actions, Any, Flag, List, Number, Object, Text, TextOr, Whole};

enum Shape {
    Any,
    Text,
    Flag,
    Whole,
    Number,
    Actions,
    List(&'static Shape),
    Object(&'static [(&'static str, Shape)]),
    TextOr(&'static Shape),
}

const START_URL: Shape = Object(&[("url", Text), ("method", Text), ("body", Any), ("category", Text)]);

const FETCH: Shape = Object(&[
    ("browser", Flag),
    ("concurrency", Whole),
    ("delay_ms", Whole),
    ("retries", Whole),
    ("timeout_ms", Whole),
    ("min_bytes", Whole),
    ("retry_if_contains", List(&Text)),
    ("robots", Flag),
    ("max_pages", Whole),
    ("headers", Any),
    ("encoding", Text),
    ("proxy", Text),
]);

const SETTINGS: &[(&str, Shape)] = &[
    ("start_urls", List(&TextOr(&START_URL))),
    ("records", TextOr(&List(&Text))),
    ("record_key", TextOr(&List(&Text))),
    ("expected_total", Text),
    ("tolerance", Number),
    ("login", Object(&[("url", Text), ("actions", Actions), ("unless", Text)])),
    ("fetch", FETCH),
    ("schedule", Object(&[("cron", Text), ("timezone", Text)])),
    ("outputs", List(&Any)),
];

pub(super) fn keys() -> impl Iterator<Item = &'static str> {
    SETTINGS.iter().map(|(key, _)| *key)
}

pub(super) fn schemas() -> impl Iterator<Item = (&'static str, Value)> {
    SETTINGS.iter().map(|(key, shape)| (*key, schema_of(shape)))
}

fn schema_of(shape: &Shape) -> Value {
    match shape {
        Any => json!({}),
        Text => json!({"type": "string"}),
        Flag => json!({"type": "boolean"}),
        Whole => json!({"type": "integer"}),
        Number => json!({"type": "number"}),
        Actions => json!({"$ref": "#/properties/actions"}),
        List(each) => json!({"type": "array", "items": schema_of(each)}),
        Object(keys) => super::schema::object(keys.iter().map(|(key, shape)| (*key, schema_of(shape)))),
        TextOr(other) => json!({"anyOf": [schema_of(&Text), schema_of(other)]}),
    }
}

pub(super) fn check(key: &str, value: &Value) -> Result<(), Problem> {
    check_key(SETTINGS, key, value, key)
}

fn check_key(known: &[(&str, Shape)], key: &str, value: &Value, place: &str) -> Result<(), Problem> {
    match known.iter().find(|(name, _)| *name == key) {
        Some((_, shape)) => check_shape(shape, value, place),
        None => Err(Problem::new(place, unknown_key(key, known.iter().map(|(name, _)| *name)))),
    }
}

fn check_shape(shape: &Shape, value: &Value, place: &str) -> Result<(), Problem> {
    let here = |message| Problem::new(place, message);
    match (shape, value) {
        (Any, _) | (TextOr(_), Value::String(_)) | (Number, Value::Number(_)) => Ok(()),
        _ if is_blank(value) => Ok(()),
        (Text, _) => text(value).map(drop).map_err(here),
        (Flag, _) => flag(value).map(drop).map_err(here),
        (Whole, _) => integer(value).map(drop).map_err(here),
        (Number, Value::String(text)) if text.trim().parse::<f64>().is_ok() => Ok(()),
        (Number, _) => Err(here(expected("a number", value))),
        (Actions, _) => super::read::actions(value, place).map(drop),
        (TextOr(other), _) => check_shape(other, value, place),
        (List(each), Value::Array(items)) => items
            .iter()
            .enumerate()
            .try_for_each(|(n, item)| check_shape(each, item, &format!("{place}[{n}]"))),
        (List(_), _) => Err(here(expected("a list", value))),
        (Object(known), Value::Object(keys)) => {
            keys.iter().try_for_each(|(key, value)| check_key(known, key, value, &format!("{place}.{key}")))
        }
        (Object(_), _) => Err(here(expected("an object", value))),
    }
}
