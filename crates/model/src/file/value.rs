//! Reads single values as files, forms and MySQL rows give them: `"1"` is a number or a flag, `""` is null.

use serde_json::Value;

use crate::{Choice, Modifier, limits};

pub fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

pub(crate) fn expected(what: &str, found: &Value) -> String {
    match found {
        Value::Array(_) => format!("expected {what}, found a list"),
        Value::Object(_) => format!("expected {what}, found an object"),
        Value::String(text) => {
            format!("expected {what}, found “{}”", text.chars().take(60).collect::<String>())
        }
        other => format!("expected {what}, found {other}"),
    }
}

pub fn text(value: &Value) -> Result<String, String> {
    match value {
        Value::Null => Ok(String::new()),
        Value::Number(number) => Ok(number.to_string()),
        Value::String(text) if text.contains('\0') => Err("text cannot hold the NUL character".into()),
        Value::String(text) if text.chars().count() > limits::FIELD_CHARS => {
            Err(format!("use at most {} characters", limits::FIELD_CHARS))
        }
        Value::String(text) => Ok(text.clone()),
        other => Err(expected("text", other)),
    }
}

pub fn integer(value: &Value) -> Result<Option<i64>, String> {
    /// The largest whole number that JavaScript clients hold exactly.
    const LARGEST: f64 = 9_007_199_254_740_991.0;
    if is_blank(value) {
        return Ok(None);
    }
    let number =
        value.as_f64().or_else(|| value.as_str()?.trim().parse::<i64>().ok().map(|whole| whole as f64));
    let whole = number.filter(|number| number.fract() == 0.0 && number.abs() <= LARGEST);
    whole.map(|number| Some(number as i64)).ok_or_else(|| expected("a whole number", value))
}

pub fn flag(value: &Value) -> Result<bool, String> {
    let spelled = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_ascii_lowercase());
    match spelled.as_str() {
        "1" | "true" => Ok(true),
        "0" | "false" | "" | "null" => Ok(false),
        _ => Err(expected("true or false", value)),
    }
}

pub fn optional_choice<T: Choice>(value: &Value) -> Result<Option<T>, String> {
    if is_blank(value) { Ok(None) } else { T::parse(&text(value)?).map(Some) }
}

/// A list, or a list written as JSON text.
pub(crate) fn modifiers(value: &Value) -> Result<Vec<Modifier>, String> {
    let not_a_list = || expected(r#"a list such as [{"op": "number"}]"#, value);
    let written = text(&value.as_str().map_or_else(|| value.to_string(), str::to_owned).into())?;
    let list: Option<Vec<Value>> = serde_json::from_str(&written).map_err(|_| not_a_list())?;
    let numbered = list.into_iter().flatten().zip(1..);
    numbered.map(|(item, n)| modifier(item).map_err(|message| format!("modifier {n}: {message}"))).collect()
}

fn modifier(mut item: Value) -> Result<Modifier, String> {
    let op = item["op"].as_str().ok_or_else(|| expected("an object with “op”", &item))?;
    let catalogue = Modifier::catalogue();
    let known =
        catalogue.iter().find(|known| known.op().eq_ignore_ascii_case(op.trim())).ok_or_else(|| {
            format!("unknown op “{op}”; the nearest is “{}”", nearest(op, catalogue.iter().map(Modifier::op)))
        })?;
    for (key, value) in item.as_object_mut().into_iter().flatten() {
        if key != "op" && !known.options().contains(&key.as_str()) {
            return Err(unknown_key(key, known.options().iter().copied().chain(["op"])));
        }
        match key.as_str() {
            "op" => *value = known.op().into(),
            "length" => *value = integer(value)?.into(),
            "decimal" | "order" | "format" if is_blank(value) => *value = Value::Null,
            _ => {}
        }
    }
    serde_json::from_value(item).map_err(|error| error.to_string())
}

pub(crate) fn unknown_key<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("unknown key “{key}”; the nearest known key is “{}”", nearest(key, known))
}

fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    let word: String = word.to_lowercase().chars().take(60).collect();
    let likeness = |known: &str| {
        strsim::jaro_winkler(&word, known) + f64::from(known.strip_prefix("data_") == Some(&word))
    };
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}
