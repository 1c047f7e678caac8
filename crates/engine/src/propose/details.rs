//! The fields of a page about one thing, from its JSON-LD, its meta tags and its markup.

use serde_json::Value;
use trowel_model::{Action, DataType, Modifier, Rule, SelectorType, unused_key};

use super::handles::label;
use super::naming::{is_price, rule_for};
use super::{classes, synthesis};
use crate::document::{Document, ROOT};
use crate::value::{clean_text, read_number};
use crate::{Page, compile};

const MAIN_TYPES: [&str; 12] = [
    "Recipe",
    "Product",
    "JobPosting",
    "Event",
    "Movie",
    "Book",
    "Course",
    "NewsArticle",
    "BlogPosting",
    "Article",
    "Restaurant",
    "VideoObject",
];

/// A key, the paths at which JSON-LD may have it, and how it is read.
const PROPERTIES: [(&str, &[&str], DataType); 18] = [
    ("title", &["$.name", "$.headline", "$.title"], DataType::CleanText),
    ("description", &["$.description"], DataType::CleanText),
    ("image", &["$.image"], DataType::Url),
    ("author", &["$.author..name", "$.author"], DataType::CleanText),
    ("published", &["$.datePublished", "$.datePosted"], DataType::Text),
    ("starts", &["$.startDate"], DataType::Text),
    ("location", &["$.location.name", "$.jobLocation..addressLocality"], DataType::CleanText),
    ("organization", &["$.hiringOrganization.name"], DataType::CleanText),
    ("brand", &["$.brand.name", "$.brand"], DataType::CleanText),
    ("sku", &["$.sku", "$.isbn"], DataType::Text),
    ("price", &["$.offers..price", "$.offers..lowPrice"], DataType::Json),
    ("currency", &["$.offers..priceCurrency"], DataType::Text),
    ("availability", &["$.offers..availability"], DataType::Text),
    ("rating", &["$.aggregateRating.ratingValue"], DataType::Json),
    ("servings", &["$.recipeYield[0]", "$.recipeYield"], DataType::Text),
    ("minutes", &["$.totalTime"], DataType::Text),
    ("ingredients", &["$.recipeIngredient[*]"], DataType::Array),
    (
        "instructions",
        &["$.recipeInstructions..text", "$.recipeInstructions[*]", "$.recipeInstructions"],
        DataType::Array,
    ),
];

const META_TAGS: [(&str, &str); 8] = [
    ("title", "meta[property='og:title']"),
    ("description", "meta[property='og:description'], meta[name=description]"),
    ("image", "meta[property='og:image']"),
    ("author", "meta[name=author]"),
    ("published", "meta[property='article:published_time']"),
    ("price", "meta[property$='price:amount'], meta[itemprop=price]"),
    ("currency", "meta[property$='price:currency'], meta[itemprop=priceCurrency]"),
    ("sku", "meta[itemprop=sku]"),
];
const MAX_LABELLED: usize = 12;

fn field(selector_type: SelectorType, selector: &str, key: &str, data_type: DataType) -> Action {
    let modifiers = match key {
        "price" | "rating" => vec![Modifier::Number { decimal: Some('.') }],
        "minutes" => vec![Modifier::Duration],
        _ if selector_type == SelectorType::JsonPath
            && matches!(data_type, DataType::CleanText | DataType::Array) =>
        {
            vec![Modifier::Unescape]
        }
        _ => Vec::new(),
    };
    Action::new(Rule {
        selector_type,
        selector: selector.into(),
        data_key: key.into(),
        data_type: Some(data_type),
        modifiers,
        ..Rule::default()
    })
}

/// Whether the action reads a plain value from the page, with no error.
fn works(page: &Page, action: &Action) -> bool {
    let is_plain = |value: &Value| {
        value.is_number()
            || value.as_str().is_some_and(|text| !text.is_empty() && !text.starts_with(['{', '[']))
    };
    let Ok(program) = compile(std::slice::from_ref(action)) else { return false };
    let extraction = program.evaluate(page);
    extraction.errors.is_empty()
        && extraction.data.values().any(|value| is_plain(value.get(0).unwrap_or(value)))
}

/// The fields of the page's one main JSON-LD object. A listing has none, or many.
pub fn from_linked_data(page: &Page) -> Option<Action> {
    MAIN_TYPES.into_iter().find_map(|type_name| {
        let rule = Rule {
            selector_type: SelectorType::JsonLd,
            selector: type_name.into(),
            container_name: type_name.into(),
            ..Rule::default()
        };
        let around = |child| Action { child, ..Action::new(rule.clone()) };
        let all = compile(&[field(SelectorType::JsonLd, type_name, "all", DataType::Array)])
            .ok()?
            .evaluate(page)
            .data;
        all["all"].as_array().filter(|objects| (1..=2).contains(&objects.len()))?;
        let working = |&(key, paths, data_type): &(&str, &[&str], DataType)| {
            paths
                .iter()
                .map(|path| field(SelectorType::JsonPath, path, key, data_type))
                .find(|action| works(page, &around(vec![action.clone()])))
        };
        Some(around(PROPERTIES.iter().filter_map(working).collect())).filter(|action| action.child.len() >= 2)
    })
}

/// Adds what `actions` do not read yet.
pub fn add_from_markup(page: &Page, document: &Document, actions: &mut Vec<Action>) {
    let has_linked_data = !actions.is_empty();
    let mut add = |mut action: Action, may_repeat: bool| {
        let is_known =
            trowel_model::tree::walk(actions).any(|visit| visit.action.rule.data_key == action.rule.data_key);
        if (may_repeat || !is_known) && works(page, &action) {
            action.rule.data_key = unused_key(actions, &action.rule.data_key);
            actions.push(action);
        }
    };
    let at = |node| {
        Action::new(Rule {
            selector: synthesis::for_field(document, ROOT, node, &[]),
            ..rule_for(document, node, ROOT, true)
        })
    };
    let elements = || document.descendants(ROOT).filter(|&node| document.is_element(node));
    if let [only] = elements().filter(|&node| document.tag(node) == "h1").collect::<Vec<_>>()[..] {
        add(Action::new(Rule { data_key: "title".into(), ..at(only).rule }), false);
    }
    for (key, selector) in META_TAGS {
        let mut action = field(
            SelectorType::Css,
            selector,
            key,
            if key == "image" { DataType::Url } else { DataType::Attr },
        );
        action.rule.data_attribute = "content".into();
        add(action, false);
    }
    add(field(SelectorType::Css, "title", "title", DataType::CleanText), false);
    if has_linked_data {
        return;
    }
    let is_main_price = |&node: &u32| {
        let text = || clean_text(document, node);
        classes(document, node).any(|class| class.to_ascii_lowercase().contains("price"))
            && is_price(&text())
            && read_number(&text(), None).is_ok_and(|price| price != 0)
    };
    if let Some(price) = elements().skip_while(|&node| document.tag(node) != "h1").find(is_main_price) {
        add(Action::new(Rule { data_key: "price".into(), ..at(price).rule }), false);
    }
    let is_labelled = |&node: &u32| {
        matches!(document.tag(node), "td" | "dd")
            && document.text(node).len() < 400
            && label(document, node).is_some()
    };
    elements().filter(is_labelled).take(MAX_LABELLED).for_each(|node| add(at(node), true));
}
