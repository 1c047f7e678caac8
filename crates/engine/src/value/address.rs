//! Where a match leads.

use std::borrow::Cow;

use html5ever::local_name;

use crate::Page;
use crate::document::{Document, NodeId};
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

/// The link, else the image, else for a match that is only text, that text.
pub fn address_of(item: Item<'_>) -> Option<Cow<'_, str>> {
    let as_text = || item.text().filter(|text| !text.trim().is_empty());
    let Some((document, node)) = item.element() else { return as_text() };
    let inside = || node..document.end(node);
    let link = inside()
        .filter(|&inner| inner == node || document.tag(inner) == "a" || document.is_xml)
        .find_map(|inner| link(document, inner));
    let image = || {
        inside()
            .filter(|&inner| inner == node || document.tag(inner) == "img")
            .find_map(|inner| image_address(document, inner))
    };
    link.or_else(image).map(Cow::Borrowed).or_else(|| as_text().filter(|_| document.is_xml))
}

fn link(document: &Document, node: NodeId) -> Option<&str> {
    document.attribute(node, "href").filter(|href| {
        let href = href.trim();
        href != "#" && !href.get(..11).is_some_and(|scheme| scheme.eq_ignore_ascii_case("javascript:"))
    })
}

/// The real image, where `src` is only a placeholder that a script would replace.
pub fn image_address(document: &Document, node: NodeId) -> Option<&str> {
    const SOURCES: [&str; 10] = [
        "data-src",
        "data-lazy-src",
        "data-original",
        "data-lazy",
        "data-echo",
        "data-lazyload",
        "data-srcset",
        "data-lazy-srcset",
        "src",
        "srcset",
    ];
    let own = |node| {
        let mut addresses = SOURCES.iter().filter_map(move |name| {
            let value = document.attribute(node, name)?.trim();
            Some(if name.ends_with("srcset") {
                value.split_ascii_whitespace().next()?.trim_end_matches(',')
            } else {
                value
            })
        });
        addresses
            .find(|address| !address.is_empty() && !address.starts_with("data:") && *address != "about:blank")
    };
    let in_picture = || {
        let picture = document.parent(node).filter(|&parent| document.tag(parent) == "picture")?;
        document.elements_named(picture, local_name!("source")).find_map(own)
    };
    let in_noscript = || {
        let noscript = document.next_element(node).filter(|&next| document.tag(next) == "noscript")?;
        document.elements_named(noscript, local_name!("img")).find_map(own)
    };
    let stand_in = || (document.tag(node) == "img").then(|| in_picture().or_else(in_noscript)).flatten();
    own(node).or_else(stand_in).or_else(|| document.attribute(node, "src").filter(|src| !src.is_empty()))
}
