use serde_json::json;
use trowel_engine::{Page, PageError};

use crate::{extract, facts, selector_error, texts, value};

#[test]
fn a_page_past_a_limit_is_refused() {
    let attributes: String = (0..60_000).map(|number| format!(" a{number}")).collect();
    let open_formatting: String = (0..1_500).map(|number| format!("<b id={number}>")).collect();
    for (page, expected) in [
        ("x".repeat(21 << 20), PageError::TooLarge),
        ("<ul><li>".repeat(20_000), PageError::TooDeep),
        ("<template>".repeat(20_000), PageError::TooDeep),
        (format!("{}{}", "<div>".repeat(1_990), "</x>".repeat(100_000)), PageError::TooMuchDeep),
        (format!("<p{attributes}>"), PageError::TooManyAttributes),
        (format!("<p>{open_formatting}{}", "<p>x".repeat(100_000)), PageError::TooManyNodes),
    ] {
        assert_eq!(Page::parse(page.as_bytes(), facts("")).err(), Some(expected));
    }
    assert_eq!(
        Page::parse("<a>".repeat(20_000).as_bytes(), facts("text/xml")).err(),
        Some(PageError::TooDeep)
    );
    assert!(matches!(
        Page::parse("[".repeat(20_000).as_bytes(), facts("application/json")),
        Err(PageError::Json(_))
    ));
}

#[test]
fn the_deepest_page_can_be_read_in_every_way() {
    let page = format!("{}x", "<div>".repeat(1_990));
    assert_eq!(value(&page, json!({"selector": "div:has(div div)", "data_type": "clean_text"})), "x");
    assert_eq!(
        value(&page, json!({"selector": "body", "data_type": "html"})).as_str().unwrap().len(),
        11 * 1_990 + 1
    );
    assert_eq!(texts(&page, "xpath", "count(//text()/ancestor::div)"), json!(["1990"]));
    assert_eq!(texts(&page, "css", &"div ".repeat(499)).as_array().unwrap().len(), 1_990 - 498);
}

#[test]
fn a_selector_past_a_limit_is_refused() {
    for (selector_type, selector, expected) in [
        ("css", "a".repeat(2_001), "longer than 2000 characters"),
        ("css", ":not(".repeat(300), "nested more than 16 deep"),
        (
            "css",
            format!("{}a{}", ":nth-child(1 of ".repeat(100), ")".repeat(100)),
            "nested more than 16 deep",
        ),
        ("xpath", "(".repeat(1_900), "nested more than 16 deep"),
        ("xpath", format!("{}1", "-".repeat(1_900)), "more than 200 operators"),
        ("xpath", format!("{}1", "1+".repeat(900)), "more than 200 operators"),
        ("jsonpath", format!("$[?{}", "(".repeat(1_900)), "nested more than"),
        ("jsonpath", "$..*..*..*..*".into(), "at most 3 times"),
        ("regexp", "(".repeat(1_900), "too deeply nested"),
        ("regexp", "(a{1000}){1000}".into(), "repeats too much"),
    ] {
        let error = selector_error(selector_type, &selector);
        assert!(error.contains(expected), "{selector_type}: {error}");
    }
}

#[test]
fn an_action_that_runs_away_is_stopped_and_its_siblings_go_on() {
    let page = format!("<li>{}!", "a".repeat(40)).repeat(5_000);
    for (child, expected) in [
        (
            json!({"data_type": "text", "data_regexp": r"^(a*)*\1$"}),
            "regular expression needs too many steps",
        ),
        (
            json!({"selector_type": "xpath", "selector": "count(//li[count(preceding::li/following::li[1]) < 0])", "data_type": "text"}),
            "too many steps",
        ),
    ] {
        let list = json!({"selector": "li", "data_key": "list", "data_type": "array", "child": [child]});
        let extraction =
            extract(&page, json!([list, {"selector": "li", "data_key": "after", "data_type": "text"}]));
        assert!(extraction.errors[&2].message.contains(expected), "{:?}", extraction.errors);
        assert!(extraction.data["after"].is_string());
    }
}

#[test]
fn many_slow_searches_add_up_to_a_refusal() {
    let slow = json!({"selector": "li", "data_type": "array", "data_regexp": r"(x+)+(?=b)c|(\w+\s?)+(?=!)"});
    assert!(
        value(format!("<li>{}", "x".repeat(14)).repeat(20_000), slow)["error"]
            .as_str()
            .unwrap()
            .contains("too many steps")
    );
    let items = json!(vec![1; 50_000]).to_string();
    assert!(
        texts(items, "jsonpath", "$[?count($[*]) > 0]")["error"].as_str().unwrap().contains("too many steps")
    );
}

#[test]
fn a_result_past_the_limit_is_refused() {
    let page = format!("{}{}", "<div>".repeat(1_000), "x".repeat(1 << 20));
    assert_eq!(texts(&page, "css", "div"), json!({"error": "the result is larger than 128 MB"}));
}

/// The step limit grows with the page, so anything quadratic would run into it.
#[test]
fn sibling_and_position_selectors_take_steps_in_line_with_a_long_list() {
    let page = format!("<h2>top</h2><ul>{}</ul>", "<li><a>x</a></li>".repeat(20_000));
    for (selector_type, selector, expected) in [
        ("css", "+ li", json!("x")),
        ("css", "~ li a", json!("x")),
        ("css", "~ li:first", json!("x")),
        ("css", "~ h2", json!(null)),
        ("css", "~ li:last", json!("x")),
        ("css", "a:is(li:nth-child(odd) > *, li:has(~ li) a)", json!("x")),
        ("xpath", "following-sibling::li[1]", json!("x")),
        ("xpath", "following-sibling::li[position() < 3]/a", json!("x")),
        ("xpath", "following-sibling::h2[1]", json!(null)),
        ("xpath", "following::a[1]", json!("x")),
        ("xpath", "preceding::h2[1]", json!("top")),
        ("xpath", "count(preceding-sibling::li)", json!("1")),
        ("xpath", "../li[last()]", json!("x")),
        ("xpath", "(//h2)[1]", json!("top")),
    ] {
        let child = json!({"selector_type": selector_type, "selector": selector, "data_type": "text"});
        let list = value(&page, json!({"selector": "li", "data_type": "array", "child": [child]}));
        assert_eq!((list.as_array().map(Vec::len), &list[1]), (Some(20_000), &expected), "{selector}");
    }
}
