//! JSON as sites write it: with trailing commas, comments, line breaks in strings and halves of emoji.

use serde::Deserialize;
use serde_json::Value;
use serde_json_lenient::de::SliceRead;
use serde_json_lenient::{Deserializer, Error};

fn lenient(text: &str) -> Deserializer<SliceRead<'_>> {
    Deserializer::from_slice_with_options(text.as_bytes(), true, true, true, true, true)
}

pub fn parse_json(text: &str) -> Result<Value, Error> {
    let mut deserializer = lenient(text);
    Value::deserialize(&mut deserializer).and_then(|value| deserializer.end().map(|()| value))
}

/// The value that the text starts with, and its length.
pub fn leading_json(text: &str) -> Option<Result<(Value, usize), Error>> {
    let mut values = lenient(text).into_iter();
    Some(values.next()?.map(|value| (value, values.byte_offset())))
}
