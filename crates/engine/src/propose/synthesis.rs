//! Puts handles together into selectors, and tries them on the page with the real matcher.

use rustc_hash::FxHashSet;

use super::handles::{Handle, POSITION_COST, by_position, handles, identifier};
use super::upwards;
use crate::budget::Budget;
use crate::document::{Document, NodeId, ROOT};
use crate::select::{Item, Scratch, Search, Selector};

const OWN_HANDLES: usize = 7;
const ANCESTORS: usize = 6;
const ANCESTOR_HANDLES: usize = 3;
/// How many of a list's other items a field's selector is tried on.
const OTHER_ITEMS: usize = 12;

/// The matches in each scope.
pub fn find(document: &Document, css: &str, scopes: &[NodeId]) -> Vec<Vec<NodeId>> {
    let Ok(selector) = Selector::parse(trowel_model::SelectorType::Css, css) else {
        return vec![Vec::new(); scopes.len()];
    };
    let scratch = Scratch::default();
    let mut search = Search::new(&scratch, Budget::steps(document.memory_bytes()));
    let mut find =
        |&scope| search.find(&selector, &[Item::Node(document, scope)], usize::MAX).unwrap_or_default();
    scopes
        .iter()
        .map(|scope| find(scope).into_iter().filter_map(|item| Some(item.element()?.1)).collect())
        .collect()
}

/// Cheapest first. The last is the whole path by positions, which always finds the node.
fn candidates(document: &Document, scope: NodeId, node: NodeId) -> Vec<Handle> {
    let mut own = handles(document, node);
    let tag = identifier(document.name(node));
    let mut kept = 0;
    own.retain(|handle| {
        kept += 1;
        kept <= OWN_HANDLES || handle.css == tag || handle.css == by_position(document, node)
    });
    let path: Vec<_> = upwards(document, node).take_while(|&above| above != scope).collect();
    let mut found = Vec::new();
    let mut add = |css, cost| found.push(Handle { css, cost });
    for Handle { css, cost } in &own {
        add(css.clone(), *cost);
        if path.len() == 1 && scope != ROOT {
            add(format!("> {css}"), cost + 0.5);
        }
    }
    for (level, &ancestor) in path.iter().enumerate().skip(1).take(ANCESTORS) {
        let mut outer = handles(document, ancestor);
        outer.truncate(ANCESTOR_HANDLES);
        outer.push(Handle { css: by_position(document, ancestor), cost: POSITION_COST });
        let between: String = path[1..level]
            .iter()
            .rev()
            .map(|&step| format!("{} > ", identifier(document.name(step))))
            .collect();
        for (outer, inner) in outer.iter().flat_map(|outer| own.iter().map(move |inner| (outer, inner))) {
            let cost = outer.cost + inner.cost + level as f32 / 10.0;
            add(format!("{} {}", outer.css, inner.css), cost);
            add(format!("{} > {between}{}", outer.css, inner.css), cost + 0.4 * level as f32);
        }
    }
    found.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let steps: Vec<_> = path.iter().rev().map(|&step| by_position(document, step)).collect();
    found.push(Handle { css: format!("> {}", steps.join(" > ")), cost: POSITION_COST * 3.0 });
    found
}

/// The cheapest candidate once `penalty` is added. Since that is never negative, the search can stop early.
fn cheapest(
    candidates: impl IntoIterator<Item = Handle>,
    penalty: impl Fn(&str) -> Option<f32>,
) -> Option<String> {
    let mut best: Option<Handle> = None;
    for Handle { css, cost } in candidates {
        if best.as_ref().is_some_and(|best| best.cost <= cost) {
            break;
        }
        let total = penalty(&css).map(|penalty| Handle { css, cost: cost + penalty });
        best = total.filter(|total| best.as_ref().is_none_or(|best| total.cost < best.cost)).or(best);
    }
    best.map(|best| best.css)
}

/// A selector whose first match in `scope` is `node`. In each of `others`, it should find the node given for it, or nothing.
pub fn for_field(
    document: &Document,
    scope: NodeId,
    node: NodeId,
    others: &[(NodeId, Option<NodeId>)],
) -> String {
    if node == scope {
        return String::new();
    }
    let others: Vec<_> = others.iter().step_by(others.len().div_ceil(OTHER_ITEMS).max(1)).collect();
    let scopes: Vec<_> = std::iter::once(scope).chain(others.iter().map(|(scope, _)| *scope)).collect();
    let penalty = |css: &str| {
        let found = find(document, css, &scopes);
        let (own, elsewhere) = found.split_first().filter(|(own, _)| own.first() == Some(&node))?;
        let miss = |(found, (_, wanted)): (&Vec<NodeId>, &&(NodeId, Option<NodeId>))| match wanted {
            Some(_) if found.first() != wanted.as_ref() => 20.0,
            None if !found.is_empty() => 8.0,
            _ => 0.0,
        };
        let misses: f32 = elsewhere.iter().zip(&others).map(miss).sum();
        Some(
            misses / others.len().max(1) as f32
                + if own.len() == 1 {
                    0.0
                } else if scope == ROOT {
                    12.0
                } else {
                    4.0
                },
        )
    };
    cheapest(candidates(document, scope, node), penalty).unwrap_or_default()
}

/// A selector for all of `included` and none of `excluded`, and beyond those as nearly as possible for `alike`.
pub fn for_list(
    document: &Document,
    scopes: &[NodeId],
    included: &[NodeId],
    excluded: &[NodeId],
    alike: &[NodeId],
) -> String {
    let Some(&first) = included.first() else { return String::new() };
    let wanted: FxHashSet<_> = alike.iter().chain(included).filter(|node| !excluded.contains(node)).collect();
    let all = |css: &str| find(document, css, scopes).concat();
    let penalty = |css: &str| {
        let found = all(css);
        let hits = found.iter().filter(|node| wanted.contains(node)).count();
        let obeys = included.iter().all(|node| found.contains(node))
            && !excluded.iter().any(|node| found.contains(node));
        let wrong = found.len() + wanted.len() - 2 * hits;
        obeys.then_some(
            f32::from(wrong > 0) * 6.0 + 200.0 * wrong as f32 / (found.len() + wanted.len()) as f32,
        )
    };
    // What tells each excluded element from the wanted ones.
    let exception = |&node: &NodeId| {
        let inner = document
            .children(node)
            .filter(|&child| document.is_element(child))
            .take(3)
            .flat_map(|child| handles(document, child).into_iter().take(2));
        let marks =
            inner.map(|Handle { css, cost }| Handle { css: format!(":has(> {css})"), cost: cost + 2.0 });
        let above = document
            .ancestors(node)
            .take(ANCESTORS)
            .filter(|&above| above != ROOT)
            .flat_map(|above| handles(document, above).into_iter().take(2));
        let places = above.map(|Handle { css, cost }| Handle { css: format!("{css} *"), cost: cost + 2.0 });
        let mut ways: Vec<_> = handles(document, node).into_iter().chain(marks).chain(places).collect();
        ways.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let lost = |css: &str| {
            let found = find(document, css, &[ROOT]).concat();
            (!included.iter().any(|node| found.contains(node))).then(|| {
                30.0 * found.iter().filter(|node| wanted.contains(node)).count() as f32 / wanted.len() as f32
            })
        };
        cheapest(ways, lost).map(|css| format!(":not({css})"))
    };
    let mut exceptions: Vec<_> = excluded.iter().filter_map(exception).collect();
    exceptions.dedup();
    let scope =
        scopes.iter().copied().rfind(|&scope| super::is_within(document, first, scope)).unwrap_or(ROOT);
    let mut ways = candidates(document, scope, first);
    // Rows with no mark of their own are known by what they hold.
    let inner = document
        .descendants(first)
        .filter(|&node| document.is_element(node))
        .take(4)
        .filter_map(|node| handles(document, node).into_iter().next());
    let tag = identifier(document.name(first));
    ways.extend(
        inner.map(|Handle { css, cost }| Handle { css: format!("{tag}:has({css})"), cost: cost + 4.5 }),
    );
    let narrowed = ways
        .iter()
        .filter(|_| !exceptions.is_empty())
        .map(|way| Handle { css: format!("{}{}", way.css, exceptions.concat()), cost: way.cost + 3.0 });
    ways.extend(narrowed.collect::<Vec<_>>());
    ways.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    cheapest(ways, penalty).unwrap_or_else(|| {
        // They have nothing in common, so each kind gets a selector of its own.
        let (last, earlier) = included.split_last().unwrap_or((&first, &[]));
        match earlier {
            [] => for_field(document, scope, first, &[]),
            _ => format!(
                "{}, {}",
                for_list(document, scopes, earlier, excluded, alike),
                for_list(document, scopes, &[*last], excluded, &[])
            ),
        }
    })
}
