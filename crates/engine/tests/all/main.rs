#![allow(clippy::unwrap_used)]

mod any_input;
mod frame;
mod limits;
mod manual;
mod modifiers;
mod pages;
mod proposals;
mod regexps;
mod selectors;
mod third_party;
mod trees;

use serde_json::{Value, json};
use trowel_engine::{Extraction, Page, Program, compile};
use trowel_model::{PageFacts, file};

const URL: &str = "https://site.example/a/";

fn facts(content_type: &str) -> PageFacts {
    PageFacts {
        url: Some(URL.into()),
        headers: vec![("content-type".into(), content_type.into())],
        ..PageFacts::default()
    }
}

fn program(actions: &Value) -> Result<Program, String> {
    compile(&file::read(&actions.to_string()).unwrap().actions).map_err(|problems| problems[0].to_string())
}

fn extract(page: impl AsRef<[u8]>, actions: Value) -> Extraction {
    program(&actions).unwrap().evaluate(&Page::parse(page.as_ref(), facts("")).unwrap())
}

/// The value of one action, or `{"error": …}`.
fn value(page: impl AsRef<[u8]>, mut action: Value) -> Value {
    action["data_key"] = "key".into();
    let Extraction { data, errors } = extract(page, json!([action]));
    errors.values().next().map_or_else(|| data["key"].clone(), |error| json!({"error": error.message}))
}

/// The text of each match.
fn texts(page: impl AsRef<[u8]>, selector_type: &str, selector: &str) -> Value {
    value(page, json!({"selector_type": selector_type, "selector": selector, "data_type": "array"}))
}

fn selector_error(selector_type: &str, selector: &str) -> String {
    program(&json!([{"selector_type": selector_type, "selector": selector}]))
        .err()
        .unwrap_or_default()
        .replace("action 1, selector: ", "")
}
