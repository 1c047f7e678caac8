//! Runs a selector. Matches come one at a time in document order, so asking for the first is cheap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
};
use selectors::matching::matches_selector;

use super::element::Element;
use super::{Combinator, Complex, Compound, Position, Selector, Stage, Step, Test, state};
use crate::budget::{Budget, Overrun};
use crate::document::{Document, NodeId, ROOT};
use crate::select::address;

type Found<T> = Result<T, Overrun>;
const ALL: usize = usize::MAX;
/// How many siblings are tried one by one before the family's matches are listed once.
const NEARBY: usize = 16;

/// What has been worked out about a page. Keys are the addresses of documents and selectors.
#[derive(Default)]
pub struct Memory {
    caches: SelectorCaches,
    matches_in_document: FxHashMap<(usize, usize), FxHashSet<NodeId>>,
    matching_children: FxHashMap<(usize, usize, NodeId), Vec<NodeId>>,
    chosen_controls: FxHashMap<usize, FxHashSet<NodeId>>,
}

pub struct Finder<'a> {
    document: &'a Document,
    memory: &'a mut Memory,
    steps: &'a mut Budget,
}

/// How far one step of a walk has come.
#[derive(Default)]
struct Progress {
    /// For a descendant step, the nodes left to try.
    unvisited: std::ops::Range<NodeId>,
    /// For other steps, the next match from each node that the step before gave.
    upcoming: BinaryHeap<Reverse<NodeId>>,
    /// A node from the step before that has not been used yet.
    waiting: Option<NodeId>,
    last: Option<NodeId>,
}

impl<'a> Finder<'a> {
    pub fn new(document: &'a Document, memory: &'a mut Memory, steps: &'a mut Budget) -> Self {
        Self { document, memory, steps }
    }

    /// What `jQuery(scope).find(selector)` gives, or at least its first `wanted` nodes.
    pub fn find(&mut self, selector: &Selector, mut scope: Vec<NodeId>, wanted: usize) -> Found<Vec<NodeId>> {
        let needs_sorting = scope.len() > 1 || selector.0.len() > 1;
        sort_unique(&mut scope);
        let mut found = Vec::new();
        for complex in &selector.0 {
            if let [Stage::Walk(steps)] = &complex.0[..] {
                self.walk(steps, &scope, wanted, &mut found)?;
                continue;
            }
            for &node in &scope {
                found.extend(self.run(&complex.0, vec![node], if needs_sorting { ALL } else { wanted })?);
            }
        }
        if needs_sorting {
            sort_unique(&mut found);
        }
        Ok(found)
    }

    fn run(&mut self, stages: &[Stage], mut nodes: Vec<NodeId>, wanted: usize) -> Found<Vec<NodeId>> {
        for (index, stage) in stages.iter().enumerate() {
            self.steps.spend(nodes.len())?;
            match stage {
                // `~ li:last` in each item of a list would otherwise walk the rest of the list each time.
                Stage::Walk(steps)
                    if let ([Step { combinator: Combinator::Later, compound }], &[node]) =
                        (&steps[..], &nodes[..])
                        && let Some(&Stage::Pick(Position::At(from_end @ ..0))) = stages.get(index + 1) =>
                {
                    let later = self.later_siblings(compound, node)?;
                    nodes = later[later.len().saturating_sub(from_end.unsigned_abs() as usize)..].into();
                }
                // After a position jQuery searches from each node in turn, and keeps what it finds twice.
                Stage::Walk(steps) => {
                    let wanted = stages.get(index + 1).map_or(wanted, needs);
                    for node in std::mem::take(&mut nodes) {
                        self.walk(steps, &[node], wanted.saturating_sub(nodes.len()), &mut nodes)?;
                    }
                }
                Stage::Keep(compound) => nodes = self.keep(compound, &nodes)?,
                Stage::Pick(position) => pick(*position, &mut nodes),
                Stage::Exclude(selector) => {
                    let mut excluded = FxHashSet::default();
                    for complex in &selector.0 {
                        excluded.extend(match complex.as_filter() {
                            Some((compound, rest)) => {
                                self.keep(compound, &nodes).and_then(|kept| self.run(rest, kept, ALL))?
                            }
                            None => self.run(&complex.0, vec![ROOT], ALL)?,
                        });
                    }
                    nodes.retain(|node| !excluded.contains(node));
                }
            }
        }
        Ok(nodes)
    }

    fn keep(&mut self, compound: &Compound, nodes: &[NodeId]) -> Found<Vec<NodeId>> {
        nodes
            .iter()
            .filter_map(|&node| self.matches(compound, node).map(|fits| fits.then_some(node)).transpose())
            .collect()
    }

    fn walk(
        &mut self,
        steps: &[Step],
        scope: &[NodeId],
        wanted: usize,
        found: &mut Vec<NodeId>,
    ) -> Found<()> {
        let mut progress: Vec<_> = steps.iter().map(|_| Progress::default()).collect();
        let mut scope = scope.iter();
        for _ in 0..wanted {
            let Some(node) = self.next(steps, &mut progress, &mut scope)? else { break };
            found.push(node);
        }
        Ok(())
    }

    /// The next match of the last of `steps`. Every combinator leads forward, which keeps the order.
    fn next(
        &mut self,
        steps: &[Step],
        progress: &mut [Progress],
        scope: &mut std::slice::Iter<NodeId>,
    ) -> Found<Option<NodeId>> {
        let (Some((step, earlier)), Some((own, earlier_progress))) =
            (steps.split_last(), progress.split_last_mut())
        else {
            return Ok(scope.next().copied());
        };
        let document = self.document;
        if step.combinator == Combinator::Descendant {
            loop {
                if let Some(node) = self.first_match(&step.compound, &mut own.unvisited)? {
                    return Ok(Some(node));
                }
                let Some(from) = self.next(earlier, earlier_progress, scope)? else { return Ok(None) };
                if from >= own.unvisited.end {
                    own.unvisited = document.descendants(from);
                }
            }
        }
        if let Some(last) = own.last.take().filter(|_| step.combinator != Combinator::Next) {
            own.upcoming.extend(self.later_sibling(&step.compound, last)?.map(Reverse));
        }
        loop {
            if own.waiting.is_none() {
                own.waiting = self.next(earlier, earlier_progress, scope)?;
            }
            let is_due = |from: &mut NodeId| own.upcoming.peek().is_none_or(|&Reverse(next)| *from < next);
            let Some(from) = own.waiting.take_if(is_due) else { break };
            let first = match step.combinator {
                Combinator::Later => self.later_sibling(&step.compound, from)?,
                Combinator::Next => {
                    self.first_match(&step.compound, document.next_element(from).into_iter())?
                }
                _ => self.first_match(&step.compound, document.children(from))?,
            };
            own.upcoming.extend(first.map(Reverse));
        }
        own.last = own.upcoming.pop().map(|Reverse(node)| node);
        while own.last.is_some() && own.upcoming.peek().map(|&Reverse(node)| node) == own.last {
            own.upcoming.pop();
        }
        Ok(own.last)
    }

    #[inline]
    fn first_match(
        &mut self,
        compound: &Compound,
        candidates: impl Iterator<Item = NodeId>,
    ) -> Found<Option<NodeId>> {
        let (mut tried, mut found) = (1, None);
        for node in candidates {
            tried += 1;
            if self.matches(compound, node)? {
                found = Some(node);
                break;
            }
        }
        self.steps.spend(tried).map(|()| found)
    }

    fn later_sibling(&mut self, compound: &Compound, node: NodeId) -> Found<Option<NodeId>> {
        let document = self.document;
        let mut siblings = document.following_siblings(node);
        let nearby = self.first_match(compound, siblings.by_ref().take(NEARBY))?;
        if nearby.is_some() || siblings.next().is_none() {
            Ok(nearby)
        } else {
            Ok(self.later_siblings(compound, node)?.first().copied())
        }
    }

    fn later_siblings(&mut self, compound: &Compound, node: NodeId) -> Found<&[NodeId]> {
        let document = self.document;
        let Some(parent) = document.parent(node) else { return Ok(&[]) };
        let key = (address(document), address(compound), parent);
        if !self.memory.matching_children.contains_key(&key) {
            let matching = self.keep(compound, &document.children(parent).collect::<Vec<_>>())?;
            self.memory.matching_children.insert(key, matching);
        }
        let matching = &self.memory.matching_children[&key];
        Ok(&matching[matching.partition_point(|&child| child <= node)..])
    }

    /// Turns most nodes away without a call.
    #[inline(always)]
    fn matches(&mut self, compound: &Compound, node: NodeId) -> Found<bool> {
        let document = self.document;
        let has_name = |(lower, written): &(_, _)| {
            document.name(node) == lower && !document.is_xml || document.name(node) == written
        };
        let has_class = |class: &String| {
            document.attribute(node, "class").is_some_and(|all| {
                all.len() >= class.len() && (document.is_quirky || all.contains(class.as_str()))
            })
        };
        let may_match = document.is_element(node)
            && compound.name.as_ref().is_none_or(has_name)
            && compound.class_hint.as_ref().is_none_or(has_class);
        if may_match { self.matches_in_full(compound, node) } else { Ok(false) }
    }

    #[inline(never)]
    fn matches_in_full(&mut self, compound: &Compound, node: NodeId) -> Found<bool> {
        let document = self.document;
        if let Some(standard) = &compound.standard {
            let quirks = if document.is_quirky { QuirksMode::Quirks } else { QuirksMode::NoQuirks };
            let (mode, flags, invalidation) =
                (MatchingMode::Normal, NeedsSelectorFlags::No, MatchingForInvalidation::No);
            let mut context =
                MatchingContext::new(mode, None, &mut self.memory.caches, quirks, flags, invalidation);
            if !matches_selector(standard, 0, None, Element(document, node), &mut context) {
                return Ok(false);
            }
        }
        for test in &compound.tests {
            if !self.passes(test, node)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn passes(&mut self, test: &Test, node: NodeId) -> Found<bool> {
        let document = self.document;
        self.steps.spend(2)?;
        Ok(match test {
            Test::Contains(finder) => {
                let text = document.text(node).as_bytes();
                let found = finder.find(text);
                self.steps.spend(found.unwrap_or(text.len()) / 256)?;
                found.is_some()
            }
            Test::Has(selector) => !self.find(selector, vec![node], 1)?.is_empty(),
            Test::Is(selector) => self.is(selector, node)?,
            Test::Not(selector) => !self.is(selector, node)?,
            Test::Lang(language) => state::speaks(document, node, language),
            Test::State(state) => state.holds(document, node, || {
                let chosen = self.memory.chosen_controls.entry(address(document));
                chosen.or_insert_with(|| state::chosen_controls(document)).contains(&node)
            }),
        })
    }

    /// Whether the node matches when the whole document is the scope.
    fn is(&mut self, selector: &Selector, node: NodeId) -> Found<bool> {
        for complex in &selector.0 {
            let fits = match complex.as_filter() {
                Some((compound, [])) => self.matches(compound, node)?,
                _ => self.matches_in_document(complex)?.contains(&node),
            };
            if fits {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn matches_in_document(&mut self, complex: &Complex) -> Found<&FxHashSet<NodeId>> {
        let key = (address(self.document), address(complex));
        if !self.memory.matches_in_document.contains_key(&key) {
            let matches = self.run(&complex.0, vec![ROOT], ALL)?.into_iter().collect();
            self.memory.matches_in_document.insert(key, matches);
        }
        Ok(&self.memory.matches_in_document[&key])
    }
}

fn sort_unique(nodes: &mut Vec<NodeId>) {
    nodes.sort_unstable();
    nodes.dedup();
}

/// How many nodes a stage looks at.
fn needs(stage: &Stage) -> usize {
    match *stage {
        Stage::Pick(Position::At(index @ 0..) | Position::Before(index @ 0..)) => {
            (index as usize).saturating_add(1)
        }
        _ => ALL,
    }
}

fn pick(position: Position, nodes: &mut Vec<NodeId>) {
    let length = nodes.len() as i64;
    let from_start = |index: i64| if index < 0 { index + length } else { index };
    let mut index = -1;
    nodes.retain(|_| {
        index += 1;
        match position {
            Position::At(wanted) => index == from_start(wanted),
            Position::Before(bound) => index < from_start(bound),
            Position::After(bound) => index > from_start(bound),
            Position::Even => index % 2 == 0,
            Position::Odd => index % 2 == 1,
        }
    });
}
