//! Runs the examples in `docs/rules.md`. Each is three code blocks in a row: `page`, `rules` and `data`.

use serde_json::Value;

use crate::extract;

const MANUAL: &str = include_str!("../../../../docs/rules.md");

#[test]
fn every_example_in_the_rule_reference_gives_what_it_says() {
    let blocks = MANUAL.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let (mut page, mut rules, mut examples) = ("", "", 0);
    for (info, content) in blocks {
        match info.split(' ').nth(1) {
            Some("page") => page = content,
            Some("rules") => rules = content,
            Some("data") => {
                let extraction = extract(page, serde_json::from_str(rules).unwrap());
                assert_eq!(
                    Value::from(extraction.data),
                    serde_json::from_str::<Value>(content).unwrap(),
                    "{rules}"
                );
                assert!(extraction.errors.is_empty(), "{rules}");
                examples += 1;
            }
            _ => {}
        }
    }
    assert!(examples > 0 && examples == MANUAL.matches("```json rules").count());
}
