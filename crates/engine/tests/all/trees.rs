//! How actions work together.

use serde_json::{Value, json};
use trowel_engine::{Page, compile_draft};
use trowel_model::file;

use crate::{extract, facts};

const CARDS: &str =
    "<h1>Shop</h1><div><b>a</b><i>1</i></div><div><b>b</b></div><div><b>c</b><i>2</i><i>3</i></div>";

fn text(key: &str, selector: &str) -> Value {
    json!({"selector": selector, "data_key": key, "data_type": "text"})
}

fn with(mut action: Value, more: Value) -> Value {
    action.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    action
}

/// The data, and each failed action's id with how often it failed.
#[track_caller]
fn check(actions: Value, data: Value, errors: &[(i64, usize)]) {
    let extraction = extract(CARDS, actions);
    assert_eq!(Value::from(extraction.data).to_string(), data.to_string());
    assert_eq!(extraction.errors.iter().map(|(&id, error)| (id, error.count)).collect::<Vec<_>>(), errors);
}

#[test]
fn no_value_moves_to_a_neighbour() {
    let cards = |price| json!([{"selector": "div", "data_key": "cards", "data_type": "array", "child": [price, text("name", "b")]}]);
    let first_and_last =
        |middle| json!({"cards": [{"price": "1", "name": "a"}, middle, {"price": "2", "name": "c"}]});
    check(cards(text("price", "i")), first_and_last(json!({"price": null, "name": "b"})), &[]);
    check(
        cards(with(text("price", "i"), json!({"is_required": true}))),
        first_and_last(json!({"name": "b"})),
        &[(2, 1)],
    );
}

#[test]
fn the_later_action_wins_unless_it_has_no_match() {
    let default = json!({"modifiers": [{"op": "default", "value": "none"}]});
    check(json!([text("k", "h1"), text("k", "b")]), json!({"k": "a"}), &[]);
    check(json!([text("k", "h1"), text("k", "q")]), json!({"k": "Shop"}), &[]);
    check(
        json!([text("k", "h1"), with(text("k", "b"), json!({"data_regexp": "z"}))]),
        json!({"k": "Shop"}),
        &[],
    );
    check(json!([text("k", "h1"), with(text("k", "q"), default.clone())]), json!({"k": "Shop"}), &[]);
    check(json!([text("k", "q"), with(text("k", "q"), default)]), json!({"k": "none"}), &[]);
}

#[test]
fn a_container_searches_each_of_its_matches() {
    let list = json!({"selector": "i:first", "data_key": "k", "data_type": "array"});
    check(json!([{"selector": "div", "child": [list]}]), json!({"k": ["1", "2"]}), &[]);
    check(json!([with(text("ignored", "div"), json!({"child": [text("k", "i")]}))]), json!({"k": "1"}), &[]);
    check(
        json!([{"selector": "q", "child": [text("k", "i")]}, {"selector": "q", "is_required": true}]),
        json!({}),
        &[(3, 1)],
    );
}

#[test]
fn a_condition_skips_without_a_key_or_an_error() {
    for (condition, value, holds) in [
        ("eq", 3, true),
        ("count", 2, false),
        ("noteq", 3, false),
        ("less", 4, true),
        ("less", 3, false),
        ("greater", 2, true),
        ("greater", 3, false),
    ] {
        let action = with(
            text("k", "b"),
            json!({"condition_type": condition, "condition_value": value, "is_required": true}),
        );
        check(json!([action]), if holds { json!({"k": "a"}) } else { json!({}) }, &[]);
    }
    check(
        json!([{"selector": "q", "condition_type": "eq", "condition_value": 0, "child": [text("k", "h1")]}]),
        json!({"k": "Shop"}),
        &[],
    );
}

#[test]
fn actions_for_a_browser_or_a_run_do_what_they_can_on_one_page() {
    let around = |action: &str, selector: &str| json!([{"action": action, "selector": selector, "child": [text("k", "h1, b")]}]);
    check(around("wait", "div:last"), json!({"k": "c"}), &[]);
    check(around("wait", "q"), json!({}), &[]);
    check(around("click", "q"), json!({"k": "Shop"}), &[]);
    check(around("click", "div"), json!({"k": "Shop"}), &[(1, 1)]);
    check(around("scrollbottom", ""), json!({"k": "Shop"}), &[]);
    check(around("follow", "div"), json!({}), &[]);
    check(around("paginate", "q"), json!({"k": "Shop"}), &[]);
}

#[test]
fn an_item_that_a_modifier_cannot_read_costs_only_itself() {
    let numbers = json!({"selector": "div:last *", "data_key": "k", "data_type": "array", "modifiers": [{"op": "number"}]});
    check(json!([numbers]), json!({"k": [null, 2, 3]}), &[(1, 1)]);
}

#[test]
fn a_draft_with_a_broken_action_shows_the_others() {
    let actions = file::read(&json!([text("broken", "a["), {"selector": "div", "data_key": "k", "data_type": "array", "child": [text("price", "i")]}]).to_string()).unwrap().actions;
    let (program, problems) = compile_draft(&actions);
    assert_eq!(
        problems.iter().map(|problem| (problem.action, problem.field.as_str())).collect::<Vec<_>>(),
        [(Some(1), "selector")]
    );
    let page = Page::parse(CARDS.as_bytes(), facts("")).unwrap();
    let (extraction, inspection) = program.inspect(&page, Some(3));
    assert_eq!(extraction, program.evaluate(&page));
    let outcomes: Vec<_> = inspection
        .outcomes
        .iter()
        .map(|outcome| (outcome.id, outcome.matches, outcome.first_value.as_deref()))
        .collect();
    assert_eq!((outcomes, inspection.highlights.len()), (vec![(2, 3, None), (3, 2, Some("\"1\""))], 2));
}
