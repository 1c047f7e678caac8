//! Checks on data that is not part of the project.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::proposals::{page, repaired};
use crate::{extract, value};

fn files(folder: &str) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    let shared = PathBuf::from(std::env::var("TROWEL_SHARED").expect("TROWEL_SHARED names no folder"));
    let paths = shared.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).map(|path| (path.clone(), std::fs::read(path).unwrap()))
}

#[test]
#[ignore = "needs the corpus; .ci/run runs it where that is"]
fn third_party_recipes_are_all_read_by_the_example_for_recipes() {
    let rules: Value = serde_json::from_str(include_str!("../../../../docs/examples/recipe.json")).unwrap();
    let has_recipe = |page: &[u8]| {
        String::from_utf8_lossy(page)
            .split("ld+json")
            .skip(1)
            .any(|rest| rest.split("</script").next().unwrap().contains("\"Recipe\""))
    };
    let mut recipes = 0;
    for (path, page) in
        files("corpus/pages").chain(files("corpus/drift")).filter(|(_, page)| has_recipe(page))
    {
        let extraction = extract(page, rules.clone());
        let is_text = |value: &Value| {
            value.as_str().is_some_and(|text| !text.is_empty() && !text.starts_with(['{', '[']))
        };
        let is_list = |key| {
            extraction.data[key]
                .as_array()
                .is_some_and(|items| !items.is_empty() && items.iter().all(is_text))
        };
        assert!(
            extraction.errors.is_empty()
                && is_text(&extraction.data["title"])
                && is_list("ingredients")
                && is_list("instructions"),
            "{path:?}: {extraction:?}"
        );
        recipes += 1;
    }
    assert!(recipes >= 5, "{recipes}");
}

#[test]
#[ignore = "needs html5lib's tests; .ci/run runs it where they are"]
fn third_party_html5lib_encodings_are_found() {
    let (mut cases, mut wrong) = (0, Vec::new());
    for (_, file) in files("html5lib/encoding") {
        let as_latin1: String = file.iter().map(|&byte| char::from(byte)).collect();
        for (page, label) in as_latin1.split("#data\n").filter_map(|case| case.split_once("\n#encoding\n")) {
            let bytes: Vec<u8> = page.chars().map(|c| c as u8).collect();
            let expected = encoding_rs::Encoding::for_label(label.trim().as_bytes()).unwrap().name();
            let found = value(&bytes, json!({"data_type": "page", "data_attribute": "encoding"}));
            // With no label the tests expect windows-1252, and we take ASCII for UTF-8. They also count a
            // <meta> in the text of a script or a style, which to the tree builder is no label.
            let has_no_label =
                expected == "windows-1252" || page.contains("<script") || page.contains("<style");
            if found != expected && !(has_no_label && found == "UTF-8" && bytes.is_ascii()) {
                wrong.push(format!("{found} for {expected}: {:.120}", page));
            }
            cases += 1;
        }
    }
    assert!(cases > 50 && wrong.is_empty(), "{wrong:#?}");
}

/// The F1 of two values, each text or a list of texts. Texts are the same if most of their words are.
fn agreement(found: &Value, expected: &Value) -> f32 {
    let texts = |value: &Value| -> Vec<Vec<String>> {
        let words = |text: &Value| {
            text.as_str().unwrap_or_default().to_lowercase().split_whitespace().map(Into::into).collect()
        };
        value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(words).collect()
    };
    let (found, expected) = (texts(found), texts(expected));
    let is_same = |a: &[String], b: &[String]| {
        a.iter().filter(|word| b.contains(word)).count() * 20 >= (a.len() + b.len()) * 7
    };
    2.0 * expected.iter().filter(|text| found.iter().any(|other| is_same(text, other))).count() as f32
        / (found.len() + expected.len()) as f32
}

#[test]
#[ignore = "needs the corpus; .ci/run runs it where that is"]
fn third_party_redesigns_are_repaired() {
    let (mut fields, mut wrong) = (0, Vec::new());
    for (path, rules) in
        files("corpus/drift").filter(|(path, _)| path.to_string_lossy().ends_with(".rules.json"))
    {
        let beside = |ending| std::fs::read(path.to_string_lossy().replace("rules.json", ending)).unwrap();
        let (actions, new) = (
            trowel_model::file::read(&String::from_utf8(rules).unwrap()).unwrap().actions,
            page(beside("new.html")),
        );
        let found = trowel_engine::compile(&repaired(actions, &page(beside("old.html")), &new))
            .unwrap()
            .evaluate(&new)
            .data;
        let expected: Value = serde_json::from_slice(&beside("expected.json")).unwrap();
        for (key, expected) in expected.get("data").unwrap_or(&expected).as_object().unwrap() {
            fields += 1;
            wrong.extend(
                (agreement(found.get(key).unwrap_or(&Value::Null), expected) < 0.7)
                    .then(|| format!("{path:?} {key}: {:.300}", json!(found.get(key)).to_string())),
            );
        }
    }
    println!("{} of {fields} fields are right: {wrong:#?}", fields - wrong.len());
    assert!(fields > 0 && wrong.len() * 8 <= fields);
}
