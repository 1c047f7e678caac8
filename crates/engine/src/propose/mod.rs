//! Writes rules for people: from a click on an element, from a page alone, or from what they used to find.

mod details;
mod fields;
mod groups;
mod handles;
mod naming;
mod next_page;
mod pick;
mod portrait;
mod repair;
mod suggest;
mod synthesis;

pub use pick::pick;
pub use repair::repair;
pub use suggest::suggest;

use html5ever::local_name;

use crate::document::{Document, NodeId, ROOT};
use crate::value::clean_text;

fn page_title(document: &Document) -> String {
    let title = document.elements_named(ROOT, local_name!("title")).next();
    title.map(|title| clean_text(document, title)).unwrap_or_default()
}

fn classes(document: &Document, node: NodeId) -> impl Iterator<Item = &str> {
    document.attribute(node, "class").unwrap_or_default().split_ascii_whitespace()
}

fn is_within(document: &Document, node: NodeId, outer: NodeId) -> bool {
    (outer..document.end(outer)).contains(&node)
}

/// The node and its ancestors, innermost first.
fn upwards(document: &Document, node: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::once(node).chain(document.ancestors(node)).filter(|&node| document.is_element(node))
}

/// The words of a name in lower case: `productCard__title` has `product`, `card` and `title`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
