//! Nothing that a site or a user writes makes the engine panic.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use trowel_engine::{Page, frame};
use trowel_model::{Choice, DataType, Modifier, SelectorType};

use crate::{facts, program};

fn soup(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    vec(select(pieces.split(' ').chain([" "]).collect::<Vec<_>>()), 0..most)
        .prop_map(|pieces| pieces.concat())
}

fn every_type() -> Value {
    let action = |data_type: &DataType| json!({"selector": "*", "data_key": data_type, "data_type": data_type, "data_attribute": "url"});
    DataType::ALL
        .iter()
        .map(action)
        .chain([json!({"selector_type": "jsonld", "selector": "A", "data_key": "ld", "data_type": "json"})])
        .collect()
}

const MARKUP: &str = "< > </ <a> </a> <p <table> <td colspan=9 rowspan=0> <th> <svg> <template> <style> url( <?xml <rss> </rss> { } [ ] \" : 1 & é \0 \
    <meta charset=utf-16be> <meta charset=shift_jis> <base href=// <script type=ld+json> \"@type\":\"A\"";
const SELECTOR: &str = r#"a p * . # [ ] ( ) = != " ' \ , > + ~ : :not( :has( :eq( :contains( :first :nth-child( -1 2n é / // @ .. :: text() | $ ? { } ^ \u \k (?<"#;
const VALUE: &str = "0 1 12 234 2026 99999999999999999999 . , - / : T P H M e ½ é March pm h min + Z 年";

proptest! {
    #![proptest_config(ProptestConfig { cases: 3_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_give_a_result_or_an_error(
        parts in vec(prop_oneof![soup(MARKUP, 12).prop_map(String::into_bytes), vec(any::<u8>(), 0..6)], 0..4),
        content_type in select(&["", "text/html; charset=utf-16", "text/xml", "application/json"][..]),
    ) {
        match Page::parse(&parts.concat(), facts(content_type)) {
            Ok(page) => {
                prop_assert!(program(&every_type()).unwrap().evaluate(&page).data.contains_key("text"));
                prop_assert!(!frame::render(&page, &|_| String::new()).contains("<script"));
            }
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }

    #[test]
    fn any_selector_runs_or_is_refused_with_a_position(selector in soup(SELECTOR, 8), selector_type in select(SelectorType::ALL)) {
        let page = Page::parse(b"<p><a href=x>1</a><!----></p>", facts("")).unwrap();
        match program(&json!([{"selector_type": selector_type, "selector": selector, "data_key": "k", "data_type": "array"}])) {
            Ok(program) => prop_assert!(program.evaluate(&page).data["k"].is_array()),
            Err(error) => prop_assert!(error.contains(", at character "), "{}", error),
        }
    }

    #[test]
    fn any_text_gives_a_value_or_an_error(text in soup(VALUE, 9), modifier in select(Modifier::catalogue()[..3].to_vec())) {
        let found = crate::value(format!("<p>{text}"), json!({"selector": "p", "data_type": "text", "modifiers": [modifier]}));
        prop_assert_eq!(found.is_null(), text.trim().is_empty());
    }
}
