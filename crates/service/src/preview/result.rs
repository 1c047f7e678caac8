//! Lays extracted data out as tables and JSON, cut to a size that a page can show at once.

use serde_json::{Map, Value};
use trowel_model::ResultTable;

const CELL_CHARS: usize = 300;
const JSON_TEXT_CHARS: usize = 5_000;
const MAX_COLUMNS: usize = 100;

pub struct Shown {
    pub tables: Vec<ResultTable>,
    pub json: String,
    pub has_more: bool,
}

/// One table for the single values, then one for each list.
pub fn show(data: Map<String, Value>, rows: usize) -> Shown {
    let mut data = Value::Object(data);
    let (mut singles, mut tables) = (Vec::new(), Vec::new());
    for (key, value) in flatten(&data) {
        match value {
            Value::Array(items) => tables.push(list_table(key, items, rows)),
            value => singles.push(vec![Some(key), cell(value)]),
        }
    }
    if !singles.is_empty() {
        let columns = vec!["Key".into(), "Value".into()];
        tables.insert(0, ResultTable { title: String::new(), total: singles.len(), columns, rows: singles });
    }
    let has_more = cut(&mut data, rows);
    Shown { tables, json: format!("{data:#}"), has_more }
}

/// The values that are not objects, under dotted keys.
fn flatten(value: &Value) -> Vec<(String, &Value)> {
    let Value::Object(object) = value else { return vec![(String::new(), value)] };
    let under =
        |key: &str, inner: String| if inner.is_empty() { key.into() } else { format!("{key}.{inner}") };
    object
        .iter()
        .flat_map(|(key, value)| {
            flatten(value).into_iter().map(move |(inner, value)| (under(key, inner), value))
        })
        .collect()
}

fn list_table(title: String, items: &[Value], rows: usize) -> ResultTable {
    let records: Vec<_> = items.iter().take(rows).map(flatten).collect();
    let mut keys = Vec::new();
    for (key, _) in records.iter().flatten() {
        if keys.len() < MAX_COLUMNS && !keys.contains(&key) {
            keys.push(key);
        }
    }
    let row = |record: &Vec<(String, &Value)>| {
        keys.iter().map(|&key| cell(record.iter().find(|(found, _)| found == key)?.1)).collect()
    };
    let columns =
        keys.iter().map(|key| if key.is_empty() { "Value".into() } else { key.to_string() }).collect();
    ResultTable { title, total: items.len(), columns, rows: records.iter().map(row).collect() }
}

fn cell(value: &Value) -> Option<String> {
    let mut text = match value {
        Value::Null => return None,
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            Value::from(&items[..items.len().min(CELL_CHARS)]).to_string().replace("\",\"", "\", \"")
        }
        other => other.to_string(),
    };
    shorten(&mut text, CELL_CHARS);
    Some(text)
}

fn shorten(text: &mut String, chars: usize) {
    if let Some((end, _)) = text.char_indices().nth(chars) {
        text.replace_range(end.., "…");
    }
}

/// Whether any list was cut.
fn cut(value: &mut Value, rows: usize) -> bool {
    match value {
        Value::Array(items) => {
            let is_long = items.len() > rows;
            items.truncate(rows);
            items.iter_mut().fold(is_long, |was_cut, item| cut(item, rows) | was_cut)
        }
        Value::Object(object) => object.values_mut().fold(false, |was_cut, item| cut(item, rows) | was_cut),
        Value::String(text) => {
            shorten(text, JSON_TEXT_CHARS);
            false
        }
        _ => false,
    }
}
