//! The fields of a list's items.

use rustc_hash::FxHashSet;
use trowel_model::{Action, DataType, Rule, tree, unused_key};

use super::groups::{Slot, own_text, places, slots};
use super::naming::{is_price, rule_for};
use super::{is_within, synthesis};
use crate::document::{Document, NodeId};
use crate::value::{clean_text, image_address};

const MAX_FIELDS: usize = 14;
const SAMPLE_ITEMS: usize = 30;

/// For each item, the element that stands where `node` stands in `item`.
pub fn counterparts(
    document: &Document,
    items: &[NodeId],
    item: NodeId,
    node: NodeId,
) -> Vec<(NodeId, Option<NodeId>)> {
    let key = places(document, item).find(|slot| slot.node == node).map(|slot| slot.key);
    let at_place =
        |item| places(document, item).filter(move |slot| Some(slot.key) == key).map(|slot| slot.node);
    let rank = at_place(item).position(|found| found == node).unwrap_or(0);
    items
        .iter()
        .step_by(items.len().div_ceil(SAMPLE_ITEMS).max(1))
        .map(|&other| (other, at_place(other).nth(rank)))
        .collect()
}

/// The values that most items have, and that differ between them.
pub fn fields(document: &Document, items: &[NodeId]) -> Vec<Action> {
    let mut examples: Vec<_> =
        items.iter().take(SAMPLE_ITEMS).map(|&item| (item, slots(document, item))).collect();
    examples.sort_by_key(|(_, slots)| slots.len());
    let Some((item, slots)) = examples.get(examples.len() * 2 / 3) else { return Vec::new() };
    let (mut fields, mut seen, mut read_texts) = (Vec::new(), FxHashSet::default(), Vec::new());
    for &Slot { node, .. } in slots {
        let others = counterparts(document, items, *item, node);
        let found: Vec<_> = others.iter().filter_map(|(_, node)| *node).collect();
        // In `<p>by <b>Ann</b></p>` the value is the child, but in `<p>$<b>5</b></p>` the whole.
        let is_caption = document
            .children(node)
            .any(|child| document.is_element(child) && !document.text(child).trim().is_empty())
            && found.iter().all(|&other| own_text(document, other).next() == own_text(document, node).next())
            && !is_price(&clean_text(document, node));
        let has_text = own_text(document, node).next().is_some()
            && !is_caption
            && !read_texts.iter().any(|&outer| is_within(document, node, outer));
        let is_address = matches!(document.tag(node), "a" | "img");
        for as_text in [has_text.then_some(true), is_address.then_some(false)].into_iter().flatten() {
            let read = |&node: &NodeId| match (as_text, document.tag(node)) {
                (true, _) => clean_text(document, node),
                (false, "img") => image_address(document, node).unwrap_or_default().into(),
                (false, _) => document
                    .attribute(node, "href")
                    .filter(|href| !href.starts_with("javascript:"))
                    .unwrap_or_default()
                    .into(),
            };
            let values: Vec<String> = found.iter().map(read).collect();
            let mut rule = rule_for(document, node, *item, as_text);
            let is_second_address =
                !as_text && fields.iter().any(|field: &Action| field.rule.data_key == rule.data_key);
            if found.len() * 2 < others.len()
                || values.iter().all(|value| *value == values[0])
                || is_second_address
                || fields.len() == MAX_FIELDS
                || !seen.insert(values.clone())
            {
                continue;
            }
            read_texts.extend(as_text.then_some(node));
            settle_number(&mut rule, &values);
            rule.selector = synthesis::for_field(document, *item, node, &others);
            rule.data_key = unused_key(&fields, &rule.data_key);
            fields.push(list_if_repeated(document, rule, items));
        }
    }
    if !fields.iter().any(|field| field.rule.data_key.contains("price")) {
        fields.extend(price(document, &items[..items.len().min(SAMPLE_ITEMS)]));
    }
    tree::renumber(&mut fields);
    fields
}

/// A price that stands in different places, as it does where some items are on sale.
fn price(document: &Document, items: &[NodeId]) -> Option<Action> {
    let first_price = |&item: &NodeId| {
        (
            item,
            places(document, item).map(|slot| slot.node).find(|&node| is_price(&clean_text(document, node))),
        )
    };
    let prices: Vec<_> = items.iter().map(first_price).collect();
    let values: Vec<_> = prices.iter().filter_map(|&(_, node)| Some(clean_text(document, node?))).collect();
    let (item, node) = prices
        .iter()
        .find_map(|&(item, node)| Some((item, node?)))
        .filter(|_| values.len() * 2 > items.len())?;
    let mut rule = Rule {
        selector: synthesis::for_field(document, item, node, &prices),
        ..rule_for(document, node, item, true)
    };
    settle_number(&mut rule, &values);
    Some(Action::new(rule))
}

/// A proposal must not come with errors: a price that cannot be read without a guess stays text.
fn settle_number(rule: &mut Rule, values: &[String]) {
    if values.iter().any(|value| !value.is_empty() && crate::value::read_number(value, None).is_err()) {
        rule.modifiers.clear();
    }
}

/// Tags and the like: several matches in most items.
fn list_if_repeated(document: &Document, rule: Rule, items: &[NodeId]) -> Action {
    let counts: Vec<_> = synthesis::find(document, &rule.selector, &items[..items.len().min(SAMPLE_ITEMS)])
        .iter()
        .map(Vec::len)
        .collect();
    let repeats = counts.iter().filter(|&&count| count > 1).count() * 2 > counts.len()
        && counts.iter().any(|&count| count != counts[0]);
    let is_plain_text = rule.data_type == Some(DataType::CleanText) && rule.modifiers.is_empty();
    Action::new(if repeats && is_plain_text {
        Rule { data_type: Some(DataType::Array), ..rule }
    } else {
        rule
    })
}
