//! Proposes selectors for the actions that worked on an old page and do not on a new one.

use trowel_model::{Action, ActionId, ActionKind, ActionOutcome, DataType, Mend, SelectorType, tree};

use super::groups::{is_furniture, is_unseen, repeated};
use super::portrait::Portrait;
use super::{fields, is_within, page_title, synthesis};
use crate::compile_draft;
use crate::document::{Document, NodeId, ROOT};
use crate::page::{Body, Page};

/// Below this likeness, no proposal is better than the best one.
const LIKENESS: f32 = 2.4;

/// One for each broken action, parents first. Each counts on those before it being accepted.
pub fn repair(actions: &[Action], old: &Page, new: &Page) -> Vec<Mend> {
    let (Some(before), Some(after)) = (Sighting::of(old), Sighting::of(new)) else { return Vec::new() };
    let (worked, mut mended, mut mends) = (before.outcomes(actions), actions.to_vec(), Vec::new());
    let mut now = after.outcomes(&mended);
    for action in tree::walk(actions).map(|visit| visit.action) {
        let find =
            |outcomes: &[ActionOutcome]| outcomes.iter().find(|outcome| outcome.id == action.id).cloned();
        let (Some(was), Some(is)) = (find(&worked), find(&now)) else { continue };
        // That `exist` finds nothing is an answer, and the last page has no next one.
        if !works(&was)
            || works(&is)
            || action.rule.action != ActionKind::Get
            || action.rule.condition_type.is_some()
        {
            continue;
        }
        let mut trial = mended.clone();
        let selector = propose(action, (&before, actions), (&after, &mended));
        if let (Some(selector), Some(tried)) = (&selector, tree::find_mut(&mut trial, action.id)) {
            (tried.rule.selector_type, tried.rule.selector) = (SelectorType::Css, selector.clone());
        }
        let outcomes = after.outcomes(&trial);
        let result = find(&outcomes).filter(works);
        if result.is_some() {
            (mended, now) = (trial, outcomes);
        }
        mends.push(Mend {
            action: action.id,
            title: action.title().into(),
            old_selector: action.rule.selector.clone(),
            was,
            proposal: selector.zip(result),
        });
    }
    mends
}

fn works(outcome: &ActionOutcome) -> bool {
    outcome.matches > 0 && (outcome.first_value.is_some() || outcome.error.is_none())
}

struct Sighting<'a> {
    page: &'a Page,
    document: &'a Document,
    title: String,
}

impl<'a> Sighting<'a> {
    fn of(page: &'a Page) -> Option<Self> {
        let Body::Markup(document) = &page.body else { return None };
        Some(Self { page, document, title: page_title(document).to_lowercase() })
    }

    fn outcomes(&self, actions: &[Action]) -> Vec<ActionOutcome> {
        compile_draft(actions).0.inspect(self.page, None).1.outcomes
    }

    fn matches(&self, actions: &[Action], id: ActionId) -> Vec<NodeId> {
        compile_draft(actions)
            .0
            .inspect(self.page, Some(id))
            .1
            .highlights
            .iter()
            .map(|highlight| highlight.node)
            .collect()
    }

    /// What an action searches in.
    fn scopes(&self, actions: &[Action], id: ActionId) -> Vec<NodeId> {
        let parent = tree::path(actions, id).into_iter().rev().nth(1);
        let narrows = |parent: &&Action| {
            matches!(parent.rule.action, ActionKind::Get | ActionKind::Exist | ActionKind::Wait)
                && !parent.rule.selector.is_empty()
        };
        parent.filter(narrows).map_or(vec![ROOT], |parent| self.matches(actions, parent.id))
    }
}

fn propose(
    action: &Action,
    (before, old_actions): (&Sighting, &[Action]),
    (after, actions): (&Sighting, &[Action]),
) -> Option<String> {
    let rule = &action.rule;
    // A CSS selector can stand in only for one that finds elements.
    let last_step = rule.selector.rsplit('/').next().unwrap_or_default();
    if rule.selector_type != SelectorType::Css
        && (rule.selector_type != SelectorType::Xpath
            || last_step.starts_with('@')
            || last_step.starts_with("text()"))
    {
        return None;
    }
    let (document, scopes) = (after.document, after.scopes(actions, action.id));
    let (scope, old_scope) = (*scopes.first()?, before.scopes(old_actions, action.id));
    let mut old_nodes = before.matches(old_actions, action.id);
    let (&first, is_list) = (old_nodes.first()?, rule.data_type == Some(DataType::Array));
    let around =
        old_scope.into_iter().rfind(|&scope| is_within(before.document, first, scope)).unwrap_or(ROOT);
    old_nodes.retain(|&node| node == first || is_list && is_within(before.document, node, around));
    let portrait = Portrait::of(before.document, &before.title, &old_nodes, rule)?;

    let longest = 20 * before.document.text(first).len() + 2_000;
    let was_in_head = before.document.ancestors(first).any(|above| before.document.tag(above) == "head");
    let is_seen =
        |node| was_in_head || !super::upwards(document, node).any(|above| is_unseen(document.name(above)));
    let singles = || {
        document
            .descendants(scope)
            .filter(|&node| document.is_element(node) && document.text(node).len() < longest && is_seen(node))
            .map(|node| vec![node])
            .collect()
    };
    let candidates: Vec<Vec<NodeId>> =
        if is_list { repeated(document, scope, 2.min(old_nodes.len())) } else { singles() };
    let likeness = |nodes: &Vec<NodeId>| {
        let likeness = portrait.likeness(&Portrait::of(document, &after.title, nodes, rule)?, &rule.data_key);
        Some(
            likeness
                - if likeness > LIKENESS
                    && is_furniture(document, nodes[0]) != is_furniture(before.document, first)
                {
                    0.5
                } else {
                    0.0
                },
        )
    };
    let scored = candidates
        .iter()
        .filter_map(|nodes| Some((likeness(nodes).filter(|&likeness| likeness >= LIKENESS)?, nodes)));
    // Of equals, the first in the page.
    let (_, best) =
        scored.max_by(|(a, first), (b, second)| a.total_cmp(b).then_with(|| second.cmp(first)))?;
    Some(match is_list {
        true => synthesis::for_list(document, &[scope], &best[..1], &[], best),
        false => synthesis::for_field(
            document,
            scope,
            best[0],
            &fields::counterparts(document, &scopes[1..], scope, best[0]),
        ),
    })
}
