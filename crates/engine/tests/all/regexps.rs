use serde_json::{Value, json};

use crate::{texts, value};

#[test]
fn an_expression_means_what_it_does_in_javascript() {
    for (pattern, text, expected) in [
        (r"\d+", "٣4", Some("4")),
        (r"\w+", "éab_1я", Some("ab_1")),
        (r"\bb\w", "ab éby", Some("by")),
        (r"a\sb", "a\u{a0}b", Some("a\u{a0}b")),
        (r"[^\W\d]+", "12ab", Some("ab")),
        (r"[\w-.]+", "a-b.c", Some("a-b.c")),
        (r"[[&~]+", "a[&~", Some("[&~")),
        (r"a.+", "ab\rc", Some("ab")),
        (r"a[^]+", "a\nb", Some("a\nb")),
        (r"a[]|b", "ab", Some("b")),
        (r"{(\d{2})}", "{12}", Some("12")),
        (r"\/\u00e9\x41\uD83D\uDE00\e", "/éA😀e", Some("/éA😀e")),
        (r"(?<=\$\s*)\d+(?!%)", "1 $  23", Some("23")),
        (r"(?<q>['|])x\k<q>", "'x| |x|", Some("|")),
        (r"(a)|b", "b", None),
        (r"\p{Lu}", "aЯ", Some("Я")),
    ] {
        let action = json!({"selector_type": "jsonpath", "selector": "$[0]", "data_type": "text", "data_regexp": pattern});
        assert_eq!(value(json!([text]).to_string(), action), Value::from(expected), "{pattern}");
    }
}

#[test]
fn look_around_works_at_the_end_of_a_long_page() {
    let page = format!("<p>{} id=7", "some words ".repeat(300_000));
    assert_eq!(
        (texts(&page, "regexp", r"(?<=id=)\d"), texts(&page, "regexp", r"\b\w+=(\d)\b")),
        (json!(["7"]), json!(["7"]))
    );
}
