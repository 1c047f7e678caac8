//! What some elements are like, in terms that outlast a redesign and a change of item.

use rustc_hash::FxHashSet;
use trowel_model::{DataType, Rule};

use super::groups::is_unseen;
use super::naming::is_price;
use super::{classes, upwards, words};
use crate::document::{Document, Kind, NodeId};
use crate::value::{clean_text, image_address};

type Words = FxHashSet<String>;
const SAMPLE_NODES: usize = 30;
/// The measure of [`shape`] that says whether the text is a price.
const PRICE: usize = 3;

pub struct Portrait {
    tag: String,
    count: usize,
    value_words: Words,
    /// The mean of each of [`shape`]'s measures.
    shape: [f32; 5],
    /// From classes, ids and properties: its own, and those around it.
    own_names: Words,
    outer_names: Words,
    /// From the text just before it, and from the heading above it.
    caption: Words,
    heading: Words,
    /// Whether the page's title repeats it, which tells an item's name whatever the item.
    is_in_title: bool,
}

/// The start of each word, so that `ingredient` is `ingredients`.
fn stems(text: &str) -> impl Iterator<Item = String> {
    words(text).into_iter().filter(|word| word.chars().count() > 2).map(|word| word.chars().take(6).collect())
}

/// What a rule reads from an element, before any cleaning.
fn value(document: &Document, node: NodeId, rule: &Rule) -> String {
    let address = || document.attribute(node, "href").or_else(|| image_address(document, node));
    match rule.data_type {
        Some(DataType::Attr) => {
            document.attribute_as_typed(node, &rule.data_attribute).unwrap_or_default().into()
        }
        Some(DataType::Url | DataType::File | DataType::Img) => address().unwrap_or_default().into(),
        _ => clean_text(document, node).chars().take(2_000).collect(),
    }
}

/// Each from 0 to about 1.
fn shape(text: &str) -> [f32; 5] {
    let length = text.chars().count().max(1) as f32;
    let digits = text.chars().filter(|c| c.is_numeric()).count() as f32;
    [
        length.ln() / 2.5,
        (digits / length * 3.0).min(1.0),
        f32::from(text.starts_with(char::is_numeric)) / 2.0,
        f32::from(is_price(text)),
        f32::from(text.ends_with(['.', '。'])) / 3.0,
    ]
}

fn overlap(a: &Words, b: &Words) -> f32 {
    2.0 * a.intersection(b).count() as f32 / (a.len() + b.len()).max(1) as f32
}

impl Portrait {
    /// Nothing, if the rule would read nothing from them.
    pub fn of(document: &Document, title: &str, nodes: &[NodeId], rule: &Rule) -> Option<Self> {
        let first = *nodes.first()?;
        let values: Vec<_> =
            nodes.iter().take(SAMPLE_NODES).map(|&node| value(document, node, rule)).collect();
        let names = |node| {
            classes(document, node)
                .chain(
                    ["id", "itemprop", "data-testid", "name", "property"]
                        .iter()
                        .filter_map(move |name| document.attribute(node, name)),
                )
                .flat_map(stems)
        };
        let mut before = (first.saturating_sub(400)..first).rev();
        let is_text = |&node: &NodeId| {
            document.kind(node) == Kind::Text
                && !document.text(node).trim().is_empty()
                && !document.parent(node).is_some_and(|parent| is_unseen(document.name(parent)))
        };
        let is_heading = |&node: &NodeId| {
            matches!(document.tag(node), "h1" | "h2" | "h3" | "h4" | "dt" | "th")
                && document.end(node) <= first
        };
        let text_of = |node: Option<NodeId>| {
            node.map(|node| document.text(node))
                .filter(|text| text.len() < 300)
                .into_iter()
                .flat_map(stems)
                .collect()
        };
        let shapes: Vec<_> = values.iter().map(|value| shape(value)).collect();
        values.iter().any(|value| !value.is_empty()).then(|| Self {
            tag: document.name(first).to_string(),
            count: nodes.len(),
            value_words: values.iter().flat_map(|value| words(value)).collect(),
            shape: std::array::from_fn(|measure| {
                shapes.iter().map(|shape| shape[measure]).sum::<f32>() / shapes.len() as f32
            }),
            own_names: names(first).collect(),
            outer_names: upwards(document, first).take(4).flat_map(names).collect(),
            caption: text_of(before.clone().find(is_text)),
            heading: text_of(before.find(is_heading)),
            is_in_title: values[0].chars().count() > 3 && title.contains(&values[0].to_lowercase()),
        })
    }

    /// How much `other` is like this, from 0 to about 10. Equal text is only one of the signs.
    pub fn likeness(&self, other: &Self, key: &str) -> f32 {
        let distance: f32 = self.shape.iter().zip(other.shape).map(|(a, b)| (a - b).abs()).sum();
        let key: Words = stems(key).collect();
        let is_named = |names: &Words| f32::from(!key.is_disjoint(names));
        let is_telling_tag = !matches!(&self.tag[..], "div" | "span" | "p");
        [
            (3.0, overlap(&self.value_words, &other.value_words)),
            (2.0, (1.0 - distance).max(-0.5)),
            (if is_telling_tag && self.count == 1 { 1.2 } else { 0.4 }, f32::from(self.tag == other.tag)),
            (1.0, self.shape[PRICE].min(other.shape[PRICE])),
            (1.0, overlap(&self.own_names, &other.own_names)),
            (1.0, overlap(&self.outer_names, &other.outer_names)),
            (0.6, is_named(&other.own_names)),
            (1.0, is_named(&other.outer_names).max(is_named(&other.caption)).max(is_named(&other.heading))),
            (1.2, overlap(&self.caption, &other.caption)),
            (0.8, overlap(&self.heading, &other.heading)),
            (1.5, f32::from(self.is_in_title && other.is_in_title)),
            (0.5, f32::from(self.is_in_title && other.tag == "h1")),
            (
                if self.count > 1 { 1.0 } else { 0.0 },
                (self.count.min(other.count) as f32 / self.count.max(other.count) as f32).sqrt(),
            ),
        ]
        .iter()
        .map(|(weight, sign)| weight * sign)
        .sum()
    }
}
