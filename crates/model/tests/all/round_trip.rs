use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use proptest::{collection, option};
use serde_json::json;
use trowel_model::{Action, ActionKind, Choice, Field, Modifier, Rule, Scraper, file, tree};

fn text() -> impl Strategy<Value = String> {
    prop_oneof![
        Just(String::new()),
        "[^\0]{0,8}",
        select(&["0", " ", "null", r#"{"url":"/a"}"#, r#"{ "url": 1 }"#][..]).prop_map(String::from)
    ]
}

fn choice<T: Choice + std::fmt::Debug>() -> impl Strategy<Value = T> {
    select(T::ALL)
}

fn rule() -> impl Strategy<Value = Rule> {
    let number = || option::of(-5..1000_i64);
    let choices = (choice::<ActionKind>(), choice(), option::of(choice()), option::of(choice()));
    (
        choices,
        [text(), text(), text(), text(), text(), text(), text()],
        any::<bool>(),
        number(),
        number(),
        subsequence(Modifier::catalogue().to_vec(), 0..4),
    )
        .prop_map(
            |(
                (action, selector_type, data_type, condition_type),
                texts,
                is_required,
                condition_value,
                repeat,
                modifiers,
            )| {
                let [selector, data_key, data_attribute, data_regexp, input, container_name, note] = texts;
                Rule {
                    action,
                    selector_type,
                    selector,
                    data_key,
                    data_type,
                    data_attribute,
                    data_regexp,
                    modifiers,
                    is_required,
                    condition_type,
                    condition_value,
                    input,
                    repeat,
                    container_name,
                    note,
                }
            },
        )
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    Just(Vec::new()).prop_recursive(4, 24, 4, |children| {
        collection::vec((rule(), -1..4_i64, children), 0..4).prop_map(|siblings| {
            let mut siblings: Vec<_> = siblings
                .into_iter()
                .map(|(rule, order_index, child)| Action { id: 0, order_index, rule, child })
                .collect();
            siblings.sort_by_key(|action| action.order_index);
            siblings
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn export_then_import_is_the_identity(mut actions in actions(), name in "[a-z]{0,5}", url_expression in text(), status in choice()) {
        let mut ids = (1..1000).rev();
        tree::for_each_mut(&mut actions, &mut |action| action.id = ids.next().unwrap());
        let run_settings = json!({"start_urls": ["a", {"url": "b", "body": {"z": 1, "a": 2}}], "fetch": {"delay_ms": 5}}).as_object().unwrap().clone();
        let scraper = Scraper { ident: name.clone(), name, status, url_expression, run_settings, actions };
        prop_assert_eq!(file::read(&file::write(&scraper)), Ok(scraper));
    }

    #[test]
    fn a_rule_survives_its_form(rule in rule()) {
        let mut copy = Rule::default();
        Field::ALL.iter().for_each(|&field| copy.set_text(field, &rule.text(field)).unwrap());
        prop_assert_eq!(copy, rule);
    }
}
