//! Finds the sets of elements that repeat, and scores each as a page's list.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::handles::is_generated;
use super::{classes, upwards, words};
use crate::document::{Document, Kind, NodeId, ROOT};

/// How many items of a group are looked at closely, and how many nodes of each.
const SAMPLE_ITEMS: usize = 24;
const SAMPLE_NODES: usize = 400;

pub struct Group {
    pub items: Vec<NodeId>,
    pub score: f32,
}

/// A place in an item that holds a value. The same place in another item has the same key.
#[derive(Clone, Copy)]
pub struct Slot {
    pub key: u64,
    pub node: NodeId,
}

pub fn is_unseen(tag: &str) -> bool {
    matches!(tag, "head" | "script" | "style" | "noscript" | "svg" | "select" | "iframe" | "textarea")
}

pub fn own_text(document: &Document, node: NodeId) -> impl Iterator<Item = &str> {
    document
        .children(node)
        .filter(|&child| document.kind(child) == Kind::Text)
        .map(|child| document.text(child).trim())
        .filter(|text| !text.is_empty())
}

/// A key for the way from `item` down to each element in it.
pub fn places(document: &Document, item: NodeId) -> impl Iterator<Item = Slot> {
    let mut open: Vec<(NodeId, u64)> = Vec::new();
    let mut next = item;
    std::iter::from_fn(move || {
        let node = (next..document.end(item)).find(|&node| document.is_element(node))?;
        next = if is_unseen(document.name(node)) { document.end(node) } else { node + 1 };
        while open.pop_if(|(end, _)| *end <= node).is_some() {}
        // A cell is known by its column, and anything else by its first class.
        let is_cell = matches!(document.tag(node), "td" | "th");
        let column = is_cell.then(|| {
            document
                .preceding_siblings(node)
                .take(200)
                .filter(|&sibling| document.is_element(sibling))
                .count()
        });
        let class = classes(document, node)
            .next()
            .filter(|class| !is_cell && !class.ends_with(|c: char| c.is_ascii_digit()));
        let key = open
            .last()
            .map_or(0, |(_, above)| FxBuildHasher.hash_one((above, document.name(node), column, class)));
        open.push((document.end(node), key));
        Some(Slot { key, node })
    })
}

/// The first element at each place that has text of its own, or is an image or a link.
pub fn slots(document: &Document, item: NodeId) -> Vec<Slot> {
    let mut seen = FxHashSet::default();
    let has_value = |node| {
        matches!(document.tag(node), "img" | "a")
            || !is_unseen(document.name(node)) && own_text(document, node).next().is_some()
    };
    places(document, item)
        .take(SAMPLE_NODES)
        .filter(|slot| has_value(slot.node) && seen.insert(slot.key))
        .collect()
}

/// The sets of at least `fewest` elements within `scope` that could be a list.
pub fn repeated(document: &Document, scope: NodeId, fewest: usize) -> Vec<Vec<NodeId>> {
    // Elements at the same path of tags: with one parent, with one class, and with both.
    let mut sets: FxHashMap<(u64, Option<NodeId>, &str), Vec<NodeId>> = FxHashMap::default();
    let (mut open, mut node) = (vec![(document.end(scope), 0, false)], scope + 1);
    while node < document.end(scope) {
        if !document.is_element(node) || is_unseen(document.name(node)) {
            node = document.end(node);
            continue;
        }
        while open.pop_if(|(end, ..)| *end <= node).is_some() {}
        let (_, above, in_cell) = open.last().copied().unwrap_or_default();
        let path = FxBuildHasher.hash_one((above, document.name(node)));
        let marks = classes(document, node)
            .take(6)
            .chain(["itemtype", "data-testid"].iter().filter_map(|name| document.attribute(node, name)));
        let is_row_part = matches!(document.tag(node), "li" | "tr" | "td" | "article") || in_cell;
        for mark in marks.chain([""]) {
            let across_parents = (!mark.is_empty() || is_row_part).then_some(None);
            for parent in [document.parent(node)].into_iter().chain(across_parents) {
                let set = sets.entry((path, parent, mark)).or_default();
                set.extend((set.last() != Some(&node)).then_some(node));
            }
        }
        open.push((document.end(node), path, document.tag(node) == "td"));
        node += 1;
    }
    let distinct: FxHashSet<_> = sets.into_values().filter(|items| items.len() >= fewest).collect();
    distinct.into_iter().collect()
}

/// The groups of at least `fewest` items within `scope`, best first.
pub fn groups(document: &Document, scope: NodeId, fewest: usize) -> Vec<Group> {
    let mut groups: Vec<_> = repeated(document, scope, fewest)
        .into_iter()
        .map(|items| scored(document, items))
        .filter(|group| group.items.len() >= fewest && group.score > 0.0)
        .collect();
    groups.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.items.cmp(&b.items)));
    groups
}

/// Many items, each with the same several places, filled with different text, away from the page's furniture.
fn scored(document: &Document, mut items: Vec<NodeId>) -> Group {
    let sample: Vec<_> =
        items.iter().step_by(items.len().div_ceil(SAMPLE_ITEMS)).map(|&item| slots(document, item)).collect();
    let mut values: FxHashMap<u64, Vec<&str>> = FxHashMap::default();
    for &Slot { key, node } in sample.iter().flatten() {
        let address = || ["href", "data-src", "src"].iter().find_map(|name| document.attribute(node, name));
        values
            .entry(key)
            .or_default()
            .push(own_text(document, node).next().or_else(address).unwrap_or_default());
    }
    values.retain(|_, found| found.len() * 2 >= sample.len().max(3));
    let varying = values.values().filter(|found| found.iter().any(|value| *value != found[0])).count();
    let shared = |slots: &[Slot]| slots.iter().filter(|slot| values.contains_key(&slot.key)).count();
    let (in_common, in_all) =
        (sample.iter().map(|slots| shared(slots)).sum::<usize>(), sample.iter().map(Vec::len).sum::<usize>());
    // Header rows and adverts among the items are not items.
    if sample.iter().any(|slots| shared(slots) * 3 <= values.len()) || items.len() > SAMPLE_ITEMS {
        let suspects = items.len().min(200);
        let mut position = 0;
        items.retain(|&item| {
            position += 1;
            position > suspects || shared(&slots(document, item)) * 3 > values.len()
        });
    }
    let Some(&middle) = items.get(items.len() / 2) else { return Group { items, score: 0.0 } };
    let letters = |slots: &Vec<Slot>| {
        slots.iter().flat_map(|slot| own_text(document, slot.node)).map(str::len).sum::<usize>().min(200)
    };
    let text = sample.iter().map(letters).sum::<usize>() as f32 / sample.len() as f32;
    let has = |test: fn(&str) -> bool| {
        sample
            .iter()
            .filter(|slots| {
                slots
                    .iter()
                    .any(|slot| upwards(document, slot.node).take(2).any(|node| test(document.tag(node))))
            })
            .count()
            * 2
            > sample.len()
    };
    let signs = [
        (has(|tag| tag == "a"), 2.0),
        (has(|tag| tag == "img"), 1.3),
        (has(|tag| matches!(tag, "h2" | "h3" | "h4" | "h5")), 1.3),
    ];
    let bonus: f32 = signs.iter().map(|&(is_there, factor)| if is_there { factor } else { 1.0 }).product();
    let likeness = in_common as f32 / in_all.max(1) as f32;
    let is_prose = document.tag(middle) == "p"
        || classes(document, middle).next().is_none() && document.tag(middle) == "td" && varying < 3;
    let is_linked = |node| upwards(document, node).take(4).any(|above| document.tag(above) == "a");
    let is_menu = !has(|tag| tag == "img")
        && sample.iter().flatten().filter(|slot| !is_linked(slot.node)).count() < sample.len() / 2;
    let setting = if is_furniture(document, middle) {
        0.08
    } else if is_prose || is_menu {
        0.2
    } else {
        1.0
    };
    let score = (items.len().min(60) as f32).powf(0.8)
        * (varying.min(6) as f32).powf(1.5)
        * text.sqrt()
        * likeness
        * bonus
        * setting;
    // Of two that hold the same, the larger set and the outer element win.
    Group {
        score: score
            * (1.0 + items.len() as f32 * 1e-5)
            * (1.0 - 0.002 * document.ancestors(middle).take(100).count() as f32),
        items,
    }
}

/// Whether it lies in a menu, a footer or the like. The outermost elements are named for the layout as a whole.
pub fn is_furniture(document: &Document, node: NodeId) -> bool {
    const NAMES: &str = "nav navbar navigation menu megamenu submenu dropdown footer sidebar breadcrumb breadcrumbs pagination pager filter \
        filters facet facets modal carousel slider related recommended";
    let page_size = document.end(ROOT) as usize;
    upwards(document, node).any(|above| {
        let names = classes(document, above)
            .take(6)
            .chain(document.attribute(above, "id"))
            .filter(|name| !is_generated(name));
        let is_part = document.descendants(above).len() * 10 < page_size * 6;
        matches!(document.tag(above), "nav" | "footer" | "aside" | "header")
            || document.attribute(above, "hidden").is_some()
            || is_part && names.flat_map(words).any(|word| NAMES.split_whitespace().any(|name| name == word))
    })
}
