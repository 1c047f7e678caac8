//! The key, type and modifier that a person would give an element's value.

use trowel_model::{DataType, Modifier, Rule};

use super::handles::{is_generated, is_layout, label};
use super::{classes, upwards, words};
use crate::document::{Document, NodeId};
use crate::value::clean_text;

const KNOWN_KEYS: [&str; 20] = [
    "price",
    "title",
    "name",
    "author",
    "date",
    "rating",
    "description",
    "summary",
    "brand",
    "category",
    "location",
    "address",
    "sku",
    "stock",
    "availability",
    "tags",
    "reviews",
    "comments",
    "score",
    "time",
];

pub fn is_price(text: &str) -> bool {
    const CURRENCIES: [&str; 18] = [
        "$", "€", "£", "¥", "₹", "₴", "₽", "円", "元", "zł", "Kč", "руб", "грн", " kr", "USD", "EUR", "GBP",
        "CHF",
    ];
    text.chars().count() <= 24
        && text.contains(|c: char| c.is_ascii_digit())
        && CURRENCIES.iter().any(|currency| text.contains(currency))
}

/// With `as_text`, a link gives its text and not its address.
pub fn rule_for(document: &Document, node: NodeId, scope: NodeId, as_text: bool) -> Rule {
    let rule =
        |key: &str, data_type| Rule { data_key: key.into(), data_type: Some(data_type), ..Rule::default() };
    let from_attribute =
        |key: &str, name: &str| Rule { data_attribute: name.into(), ..rule(key, DataType::Attr) };
    let text = clean_text(document, node);
    let key = key_for(document, node, scope);
    match document.tag(node) {
        "img" | "picture" => rule("image", DataType::Url),
        "a" if !as_text && document.attribute(node, "href").is_some() => rule("url", DataType::Url),
        "time" if document.attribute(node, "datetime").is_some() => {
            from_attribute(key.as_deref().unwrap_or("date"), "datetime")
        }
        "input" => from_attribute(key.as_deref().unwrap_or("value"), "value"),
        // A shortened title has the whole one as its tip.
        _ if (text.ends_with("...") || text.ends_with('…'))
            && document.attribute(node, "title").is_some() =>
        {
            from_attribute(key.as_deref().unwrap_or("title"), "title")
        }
        _ if is_price(&text) => {
            let key = key
                .filter(|key| key.contains("price") || label(document, node).is_some())
                .unwrap_or("price".into());
            Rule { modifiers: vec![Modifier::Number { decimal: None }], ..rule(&key, DataType::CleanText) }
        }
        tag => rule(key.as_deref().unwrap_or(if tag == "a" { "title" } else { "text" }), DataType::CleanText),
    }
}

fn key_of(words: &[String]) -> Option<String> {
    Some(words.join("_")).filter(|key| key.chars().count() > 1 && key.len() <= 40 && words.len() <= 4)
}

/// From the element or the two above it: a property, a label, a column's header, a heading, or a class.
fn key_for(document: &Document, node: NodeId, scope: NodeId) -> Option<String> {
    let nearby = || upwards(document, node).take_while(|&above| above != scope).take(3);
    let names = |node| {
        let marks = ["data-testid", "data-test-id", "id"]
            .iter()
            .filter_map(move |name| document.attribute(node, name));
        classes(document, node)
            .chain(marks)
            .map(|name| name.rsplit_once("__").filter(|_| is_generated(name)).map_or(name, |(stem, _)| stem))
    };
    let meaningful = |node| names(node).filter(|name| !is_generated(name) && !is_layout(name)).map(words);
    let declared = |node| {
        key_of(&words(
            &document
                .attribute(node, "itemprop")
                .map(str::to_owned)
                .or_else(|| Some(label(document, node)?.1))
                .or_else(|| column_header(document, node))?,
        ))
    };
    let known = |node| {
        let is_heading = matches!(document.tag(node), "h1" | "h2" | "h3" | "h4" | "h5");
        let from_class = meaningful(node).find_map(|words| {
            let at = words.iter().rposition(|word| KNOWN_KEYS.contains(&word.as_str()))?;
            let is_qualified =
                at > 0 && ["old", "sale", "regular", "special", "original"].contains(&words[at - 1].as_str());
            key_of(&words[at - usize::from(is_qualified)..=at])
        });
        from_class.or_else(|| is_heading.then(|| "title".into()))
    };
    let is_wordy = |words: &Vec<String>| {
        words.iter().all(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
    };
    let any = |node| {
        meaningful(node).filter(is_wordy).find_map(|words| key_of(&words[words.len().saturating_sub(2)..]))
    };
    nearby()
        .find_map(declared)
        .or_else(|| known(node))
        .or_else(|| any(node).filter(|_| document.tag(node) != "a"))
        .or_else(|| nearby().find_map(known))
        .or_else(|| nearby().find_map(any))
}

fn column_header(document: &Document, cell: NodeId) -> Option<String> {
    let table = document
        .ancestors(cell)
        .find(|&above| document.tag(above) == "table")
        .filter(|_| document.tag(cell) == "td")?;
    let first_row = document.descendants(table).find(|&node| document.tag(node) == "tr")?;
    let column = document.preceding_siblings(cell).filter(|&sibling| document.is_element(sibling)).count();
    let header = document.children(first_row).filter(|&child| document.is_element(child)).nth(column)?;
    (document.tag(header) == "th").then(|| clean_text(document, header))
}

/// The plural of what an item is called, or `items`.
pub fn list_key(document: &Document, item: NodeId) -> String {
    const NOUNS: [&str; 14] = [
        "product", "article", "post", "event", "quote", "job", "book", "review", "comment", "recipe",
        "result", "offer", "video", "tag",
    ];
    let mut names = classes(document, item).flat_map(words);
    format!("{}s", names.find(|word| NOUNS.contains(&word.as_str())).as_deref().unwrap_or("item"))
}
