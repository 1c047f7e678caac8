//! Syntax errors, and what the browser tests cannot ask Chromium about.

use serde_json::json;

use crate::{selector_error, texts, value};

#[test]
fn an_invalid_selector_is_refused_with_its_position() {
    for (selector_type, selector, expected) in [
        ("css", "é > > b", "expected a selector but found “>”, at character 5"),
        ("css", "a,", "expected a selector but found the end, at character 3"),
        ("css", "a[href=/x]", "expected a word or a quoted value but found “/”, at character 8"),
        ("css", "a[b='c]", "this quote is never closed, at character 5"),
        ("css", "p:contains(a", "this bracket is never closed, at character 11"),
        ("css", "li:eq(x)", "expected a whole number, at character 7"),
        (
            "css",
            "li:nth-child(x)",
            "“:nth-child(x)” is not valid; it takes a formula such as 2, odd or 2n+1, at character 3",
        ),
        (
            "css",
            "a::text",
            "pseudo-elements are not in the page; to read text or an attribute, set the type, at character 2",
        ),
        ("css", "//a", "this is XPath and not CSS; change the selector type, at character 1"),
        ("xpath", "//a[ends-with(., 'x')]", "XPath 1.0 has no function ends-with(), at character 5"),
        ("xpath", "count('a')", "“count” works only on nodes, at character 1"),
        ("xpath", "//a[.=$x]", "there is no variable $x, at character 7"),
        ("xpath", "//é[@a=]", "expected a name but found “]”, at character 8"),
        (
            "xpath",
            "//a/string()",
            "a function cannot be a step; put the path inside string(), at character 5",
        ),
        ("xpath", "//a[1 divide 2]", "expected “]” but found “d”, at character 7"),
        ("regexp", r"\d+(a", "at character 6"),
        ("regexp", r"[z-a]", "invalid character class range"),
        ("jsonpath", "$.a[", "at character 4"),
        ("jsonpath", "a.b", "a JSONPath starts with “$”, at character 1"),
        ("jsonld", "Recipe.name", "expected one type name, such as Recipe, at character 7"),
    ] {
        let error = selector_error(selector_type, selector);
        assert!(error.contains(expected), "{selector}: {error}");
    }
}

#[test]
fn visibility_goes_by_attributes_and_inline_styles() {
    let page = "<p>1</p><p hidden>2</p><div style='color: red; DISPLAY : none !important'><p>3</p></div><p style='visibility: hidden'>4</p>";
    assert_eq!(
        (texts(page, "css", "p:visible"), texts(page, "css", "p:hidden")),
        (json!(["1", "4"]), json!(["2", "3"]))
    );
}

#[test]
fn json_is_found_in_a_response_a_script_or_an_attribute() {
    let inside = |selector_type, selector| json!({"selector_type": selector_type, "selector": selector, "data_type": "array", "child": [{"selector_type": "jsonpath", "selector": "$.a", "data_type": "json"}]});
    assert_eq!(
        value(r#"[{"a": 1}, {"a": null}, {"a": [true]}]"#, inside("jsonpath", "$[*]")),
        json!([1, null, [true]])
    );
    assert_eq!(
        value(
            r#"<script>{"a": 1}</script><script>window.state = {"a": 2}; go()</script>"#,
            inside("css", "script")
        ),
        json!([1, 2])
    );
    assert_eq!(value(r#"<p data-state='{"a": "x"}'>"#, inside("xpath", "//@data-state")), json!(["x"]));
    let among_scripts = json!([{"selector": "script", "child": [{"selector_type": "jsonpath", "selector": "$.a", "data_key": "a", "data_type": "json"}]}]);
    assert_eq!(
        crate::extract(
            r#"<script>go()</script><script>d = []; s = {"a": 0.9999999999999999,}</script>"#,
            among_scripts
        )
        .data["a"],
        0.999_999_999_999_999_9
    );
    assert_eq!(
        texts(r#"["ab", "b", "\ud83d"]"#, "jsonpath", "$[?match(@, 'b') || search(@, '^a')]"),
        json!(["ab", "b"])
    );
    let as_html = json!({"selector_type": "jsonpath", "selector": "$[*]", "data_type": "array", "child": [{"selector": "td", "data_type": "text"}]});
    assert_eq!(value(r#"["<tr><td>1</td></tr>"]"#, as_html), json!(["1"]));
    assert_eq!(
        value(
            r#"{"i": [{"url": "/a.jpg"}]}"#,
            json!({"selector_type": "jsonpath", "selector": "$.i", "data_type": "url"})
        ),
        "https://site.example/a.jpg"
    );
    assert!(
        value("<p>words", inside("css", "p"))["error"]
            .as_str()
            .unwrap()
            .starts_with("the text to search is not JSON")
    );
}

#[test]
fn json_ld_is_found_wherever_it_is_and_its_references_are_filled_in() {
    let script = |content: &str| format!("<script type='application/ld+json'>{content}</script>");
    let page = [
        script("{broken"),
        script(
            r##"{"@graph": [{"@type": ["Thing", "Recipe"], "@id": "#r", "author": {"@id": "#p"}}, {"@type": "Person", "@id": "#p", "knows": {"@id": "#r"}}]}"##,
        ),
        script(
            "//<![CDATA[\n[{\"@type\": \"WebPage\", \"mainEntity\": {\"@type\": \"https://schema.org/Recipe\", \"name\": \"two\nlines\"}}];\n//]]>",
        ),
    ];
    let recipes = value(
        page.concat(),
        json!({"selector_type": "jsonld", "selector": "Recipe", "data_type": "array", "child": [{"data_type": "json"}]}),
    );
    assert_eq!(recipes[0]["author"], json!({"@type": "Person", "@id": "#p", "knows": {"@id": "#r"}}));
    assert_eq!((&recipes[1]["name"], recipes.as_array().unwrap().len()), (&json!("two\nlines"), 2));
}

#[test]
fn json_ld_puts_the_main_object_first_and_says_when_it_cannot_be_read() {
    let first = |content: &str| {
        value(
            format!("<script type='application/ld+json'>{content}</script>"),
            json!({"selector_type": "jsonld", "selector": "Book", "data_type": "json"}),
        )
    };
    let graph = r#"{"@graph": [{"about": {"@type": "Book", "name": "stub"}}, {"@type": "Book", "@id": "b"}, {"@id": "b", "name": "real"}]}"#;
    assert_eq!(first(graph), json!({"@type": "Book", "@id": "b", "name": "real"}));
    assert!(
        first(r#"{"@type": "Book" "name"}"#)["error"].as_str().unwrap().ends_with("in the page's JSON-LD")
    );
}
