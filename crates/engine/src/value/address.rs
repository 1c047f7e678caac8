//! Where a match leads.

use std::borrow::Cow;

use html5ever::local_name;
use serde_json::Value;

use crate::Page;
use crate::document::{Document, NodeId, ROOT};
use crate::select::Item;

/// As a browser's `href` gives it. An address that cannot be resolved stays as written.
pub fn absolute(page: &Page, address: &str) -> String {
    let Some(url) = page.resolve(address) else { return address.into() };
    // Browsers escape these two in a path, and the `url` crate does not yet.
    if url.path().contains(['|', '^']) && !url.cannot_be_a_base() {
        let path = url.path().replace('|', "%7C").replace('^', "%5E");
        return [&url[..url::Position::BeforePath], &path, &url[url::Position::AfterPath..]].concat();
    }
    url.into()
}

/// The link, else the image; for a match that is only text, that text.
pub fn address_of(item: Item<'_>) -> Option<Cow<'_, str>> {
    match item {
        Item::Json(value) => address_in_json(value).map(Cow::Borrowed),
        Item::Node(document, node) if document.is_xml && document.is_element(node) => {
            address_in_xml(document, node).map(Cow::Borrowed)
        }
        Item::Node(document, node) if document.is_element(node) || node == ROOT => {
            let inside = |tag| {
                (node..document.end(node)).filter(move |&inner| inner == node || document.tag(inner) == tag)
            };
            let link = inside("a").find_map(|inner| link(document, inner));
            link.or_else(|| inside("img").find_map(|inner| image_address(document, inner))).map(Cow::Borrowed)
        }
        other => other.text().filter(|text| !text.trim().is_empty()),
    }
}

/// JSON-LD gives an image as an address, an object with one, or a list of either.
fn address_in_json(value: &Value) -> Option<&str> {
    match value {
        Value::Array(items) => items.iter().find_map(address_in_json),
        Value::Object(object) => {
            ["url", "contentUrl"].iter().find_map(|&key| address_in_json(object.get(key)?))
        }
        other => other.as_str().filter(|text| !text.trim().is_empty()),
    }
}

/// An element's own address, or that of a feed entry's `<link>`.
fn address_in_xml(document: &Document, node: NodeId) -> Option<&str> {
    let own = |node| {
        let is_leaf = !document.children(node).any(|child| document.is_element(child));
        let text = Some(document.text(node).trim()).filter(|text| is_leaf && !text.is_empty());
        ["href", "url", "src"].iter().find_map(|name| document.attribute(node, name)).or(text)
    };
    let is_main_link = |&child: &NodeId| {
        matches!(&**document.name(child), "link" | "loc")
            && document.attribute(child, "rel").is_none_or(|rel| rel == "alternate")
    };
    own(node).or_else(|| document.children(node).filter(is_main_link).find_map(own))
}

fn link(document: &Document, node: NodeId) -> Option<&str> {
    document.attribute(node, "href").filter(|href| {
        let href = href.trim();
        href != "#" && !href.get(..11).is_some_and(|scheme| scheme.eq_ignore_ascii_case("javascript:"))
    })
}

/// The address in an attribute. A `srcset` holds several, of which the first real one counts.
pub fn address_in_attribute<'a>(name: &str, value: &'a str) -> &'a str {
    let is_address = |word: &&str| {
        !word.starts_with("data:") && word.trim_end_matches([',', 'w', 'x']).parse::<f32>().is_err()
    };
    let first = || value.split_ascii_whitespace().find(is_address).unwrap_or_default().trim_end_matches(',');
    if name.ends_with("srcset") { first() } else { value }
}

/// Whether an attribute's value is an image of its own, and not a flag, a template or a stand-in.
fn is_real(address: &str) -> bool {
    const STAND_INS: [&str; 10] = [
        "blank",
        "spacer",
        "placeholder",
        "pixel",
        "1x1",
        "transparent",
        "loading",
        "loader",
        "lazy",
        "lazyload",
    ];
    let file = address
        .split(['?', '#'])
        .next()
        .and_then(|path| path.rsplit('/').next())
        .unwrap_or_default()
        .to_ascii_lowercase();
    let stem = file.rsplit_once('.').map_or(&file[..], |(stem, _)| stem);
    let is_stand_in = stem.split(['-', '_']).any(|word| STAND_INS.contains(&word));
    address.contains(['/', '.']) && !address.contains('{') && !address.starts_with("data:") && !is_stand_in
}

/// The real image, where `src` is only a placeholder that a script would replace.
pub fn image_address(document: &Document, node: NodeId) -> Option<&str> {
    // These replace any `src`. Other data attributes can hold a hover or error image, so they come after it.
    const SOURCES: [&str; 10] = [
        "data-src",
        "data-lazy-src",
        "data-original",
        "data-original-src",
        "data-lazy",
        "data-echo",
        "data-lazyload",
        "data-srcset",
        "src",
        "srcset",
    ];
    let own = |node| {
        let known = SOURCES.iter().filter_map(move |&name| Some((name, document.attribute(node, name)?)));
        let others =
            document.attributes(node).filter(|(name, _)| name.starts_with("data-") && name.contains("src"));
        known
            .chain(others)
            .map(|(name, value)| address_in_attribute(name, value.trim()))
            .find(|address| is_real(address))
    };
    let in_picture = || {
        let picture = document.parent(node).filter(|&parent| document.tag(parent) == "picture")?;
        document.elements_named(picture, local_name!("source")).find_map(own)
    };
    let in_noscript = || {
        let noscript = document.next_element(node).filter(|&next| document.tag(next) == "noscript")?;
        document.elements_named(noscript, local_name!("img")).find_map(own)
    };
    let nearby = || (document.tag(node) == "img").then(|| in_picture().or_else(in_noscript)).flatten();
    let as_written = || {
        ["data-src", "src"].iter().find_map(|name| {
            document.attribute(node, name).filter(|src| !src.is_empty() && !src.contains('{'))
        })
    };
    own(node).or_else(nearby).or_else(as_written)
}
