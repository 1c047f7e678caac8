//! The ways to name one element, each with a cost: the likelier a redesign breaks it, the higher.

use cssparser::{serialize_identifier, serialize_string};

use super::{classes, words};
use crate::document::{Document, NodeId};
use crate::value::clean_text;

pub struct Handle {
    pub css: String,
    pub cost: f32,
}

pub const POSITION_COST: f32 = 8.0;

pub fn identifier(name: &str) -> String {
    let mut css = String::new();
    let _writing_to_a_string = serialize_identifier(name, &mut css);
    css
}

pub fn quoted(text: &str) -> String {
    let mut css = String::new();
    let _writing_to_a_string = serialize_string(text, &mut css);
    css
}

/// Whether a build tool or a database made the name up: `css-1x2ab3`, `sc-bdVaJa`, `post-4711`.
pub fn is_generated(name: &str) -> bool {
    let is_hash = |part: &str| {
        let count = |test: fn(&u8) -> bool| part.bytes().filter(test).count();
        let (digits, capitals) = (count(u8::is_ascii_digit), count(u8::is_ascii_uppercase));
        digits >= 3
            || part.len() >= 5
                && (digits >= 1 && !part.ends_with(|c: char| c.is_ascii_digit())
                    || capitals * 3 >= part.len() && capitals < part.len())
    };
    ["css-", "sc-", "jsx-", "svelte-", "ng-"].iter().any(|prefix| name.starts_with(prefix))
        || name.split(['-', '_']).any(is_hash)
}

/// Whether a class says how an element looks or where it stands, and not what it is.
pub fn is_layout(class: &str) -> bool {
    const STARTS: &str = "col row grid flex d w h m p mt mb ml mr mx my pt pb pl pr px py gap bg border rounded font text align justify items \
        pull float clearfix hidden visible block inline relative absolute left right center small large bold odd even first last active \
        selected current is has u js lazy lazyload container wrapper inner";
    class.contains([':', '[', '(', '/'])
        || words(class).first().is_none_or(|first| STARTS.split_whitespace().any(|start| start == first))
            && class != "text"
}

/// The text that stands before a value and says what it is, with the element that holds it.
pub fn label(document: &Document, node: NodeId) -> Option<(NodeId, String)> {
    let before = document.preceding_siblings(node).find(|&sibling| document.is_element(sibling))?;
    let text = (document.text(before).len() < 200).then(|| clean_text(document, before))?;
    let is_label = matches!(document.tag(before), "th" | "dt" | "label")
        && document.tag(before) != document.tag(node)
        || text.ends_with([':', '：'])
        || classes(document, before).any(|class| words(class).last().is_some_and(|word| word == "label"));
    let text = text.trim_end_matches([':', '：', ' ']);
    (is_label && (2..=40).contains(&text.chars().count()) && document.text(before).contains(text))
        .then(|| (before, text.into()))
}

/// Cheapest first.
pub fn handles(document: &Document, node: NodeId) -> Vec<Handle> {
    let tag = identifier(document.name(node));
    let mut found = vec![(tag.clone(), if matches!(&tag[..], "div" | "span") { 5.0 } else { 2.6 })];
    for (name, value) in document.attributes(node).take(30) {
        let is_named = !value.is_empty() && value.len() < 40 && !is_generated(value);
        let with_value = || {
            format!(
                "[{}={}]",
                identifier(name),
                if identifier(value) == value { value.into() } else { quoted(value) }
            )
        };
        match name {
            "itemprop" | "data-testid" | "data-test-id" | "data-test" | "data-qa" | "data-cy" if is_named => {
                found.push((with_value(), 1.0))
            }
            "id" if is_named => found.push((format!("#{}", identifier(value)), 2.1)),
            "rel" | "name" | "property" if is_named => found.push((format!("{tag}{}", with_value()), 2.4)),
            _ if name.starts_with("data-") && !is_generated(name) && !name.starts_with("data-v-") => {
                found.push((format!("{tag}[{}]", identifier(name)), 3.4))
            }
            _ => {}
        }
    }
    for class in classes(document, node).take(8) {
        let cost = if is_generated(class) {
            10.0
        } else if is_layout(class) {
            5.5
        } else {
            2.0
        };
        found.extend([
            (format!(".{}", identifier(class)), cost),
            (format!("{tag}.{}", identifier(class)), cost + 0.3),
        ]);
        // CSS modules put a hash after a name that stays: `price_amount__x1Y2z`.
        if let Some((stem, _)) = class
            .rsplit_once("__")
            .filter(|(stem, _)| is_generated(class) && !is_generated(stem) && stem.len() > 3)
        {
            found.push((format!("[class*={}]", quoted(stem)), 3.0));
        }
    }
    if let Some((before, text)) = label(document, node) {
        found.push((
            format!("{}:contains({}) + {tag}", identifier(document.name(before)), quoted(&text)),
            1.8,
        ));
    }
    found.push((by_position(document, node), POSITION_COST));
    let mut handles: Vec<_> =
        found.into_iter().map(|(css, cost)| Handle { cost: cost + css.len() as f32 / 200.0, css }).collect();
    handles.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    handles
}

pub fn by_position(document: &Document, node: NodeId) -> String {
    let position = 1 + document
        .preceding_siblings(node)
        .filter(|&sibling| document.name(sibling) == document.name(node))
        .count();
    format!("{}:nth-of-type({position})", identifier(document.name(node)))
}
