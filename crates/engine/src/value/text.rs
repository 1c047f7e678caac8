use serde_json::Value;

use crate::document::{Document, Kind, NodeId, Space};

/// White space as JavaScript's `trim` knows it.
fn is_space(c: char) -> bool {
    c == '\u{feff}' || c.is_whitespace() && c != '\u{85}'
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub fn squish(text: &str) -> String {
    let mut squished = String::with_capacity(text.len());
    for word in text.split(is_space).filter(|word| !word.is_empty()) {
        if !squished.is_empty() {
            squished.push(' ');
        }
        squished.push_str(word);
    }
    squished
}

/// The text as a reader sees it, on one line.
pub fn clean_text(document: &Document, root: NodeId) -> String {
    if document.descendants(root).len() <= 1
        && !document.children(root).any(|child| document.kind(child) != Kind::Text)
    {
        return squish(document.text(root));
    }
    let mut text = String::new();
    let mut block_ends = Vec::new();
    let mut node = root + 1;
    while node < document.end(root) {
        while block_ends.pop_if(|end| *end <= node).is_some() {
            text.push(' ');
        }
        match (document.kind(node), &**document.name(node)) {
            (Kind::Text, _) => text.push_str(document.text(node)),
            (
                Kind::Element(Space::Html | Space::Svg),
                "script" | "style" | "iframe" | "noembed" | "noframes",
            )
            | (Kind::Element(Space::Svg), "title" | "desc") => {
                node = document.end(node);
                continue;
            }
            (Kind::Element(_), name) if document.is_xml || is_block(name) => {
                text.push(' ');
                block_ends.push(document.end(node));
            }
            _ => {}
        }
        node += 1;
    }
    squish(&text)
}

#[rustfmt::skip]
fn is_block(tag: &str) -> bool {
    matches!(tag,
        "address" | "article" | "aside" | "blockquote" | "body" | "br" | "caption" | "center" | "dd" | "details" | "dialog"
        | "dir" | "div" | "dl" | "dt" | "fieldset" | "figcaption" | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4"
        | "h5" | "h6" | "header" | "hgroup" | "hr" | "legend" | "li" | "main" | "menu" | "nav" | "ol" | "optgroup" | "option"
        | "p" | "pre" | "search" | "section" | "summary" | "table" | "td" | "th" | "title" | "tr" | "ul")
}

pub fn shortened(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// A value as a short line of JSON.
pub fn summary(value: &Value) -> String {
    const CHARS: usize = 200;
    match value {
        Value::String(text) => Value::from(shortened(text, CHARS)).to_string(),
        Value::Array(items) if items.len() > CHARS => summary(&items[..CHARS].into()),
        other => shortened(&other.to_string(), CHARS),
    }
}
