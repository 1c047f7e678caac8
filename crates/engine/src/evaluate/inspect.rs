//! What the editor shows about each action.

use serde_json::Value;
use trowel_model::{ActionId, ActionOutcome, Highlight, Trace};

use super::Extraction;
use crate::budget::Budget;
use crate::compile::Compiled;
use crate::select::Item;
use crate::value::summary;

/// More outlines than this would only slow the preview down.
const MAX_HIGHLIGHTS: usize = 2_000;

#[derive(Debug, Default)]
pub struct Inspection {
    /// One for each action that was reached.
    pub outcomes: Vec<ActionOutcome>,
    /// The elements that the selected action matched.
    pub highlights: Vec<Highlight>,
    /// The selected action's first value that failed, or else its first.
    pub trace: Option<Trace>,
}

pub struct Inspector {
    /// The item of the outermost list that is being read.
    pub row: Option<usize>,
    selected: Option<ActionId>,
    outcomes: Vec<Option<ActionOutcome>>,
    highlights: Vec<Highlight>,
    trace: Option<(Trace, bool)>,
}

impl Inspector {
    pub fn new(actions: usize, selected: Option<ActionId>) -> Self {
        Self { row: None, selected, outcomes: vec![None; actions], highlights: Vec::new(), trace: None }
    }

    pub(super) fn matched(&mut self, action: &Compiled, root: Item, matches: &[Item], condition_holds: bool) {
        let outcome = self.outcome(action);
        outcome.matches += matches.len();
        outcome.skipped &= !condition_holds;
        let (true, Item::Node(page, _)) = (self.selected == Some(action.id), root) else { return };
        let elements = matches.iter().filter_map(|item| match *item {
            Item::Node(document, node) | Item::Attribute(document, node, _)
                if std::ptr::eq(document, page) =>
            {
                if document.is_element(node) {
                    Some(node)
                } else {
                    document.parent(node)
                }
            }
            _ => None,
        });
        let highlights =
            elements.enumerate().map(|(index, node)| Highlight { node, row: self.row.unwrap_or(index) });
        self.highlights.extend(highlights.take(MAX_HIGHLIGHTS - self.highlights.len()));
    }

    pub(super) fn read(&mut self, action: &Compiled, value: &Value, mut steps: Budget) {
        if self.selected == Some(action.id)
            && !value.is_null()
            && !action.refinement.is_empty()
            && self.trace.as_ref().is_none_or(|(_, failed)| !failed)
        {
            let (trace, failed) = action.refinement.trace(value, &mut steps);
            if failed || self.trace.is_none() {
                self.trace = Some((trace, failed));
            }
        }
    }

    pub(super) fn gave(&mut self, action: &Compiled, value: &Value) {
        let first = value.as_array().and_then(|items| items.first()).unwrap_or(value);
        if !first.is_object() || action.children.is_empty() {
            self.outcome(action).first_value.get_or_insert_with(|| summary(first));
        }
    }

    fn outcome(&mut self, action: &Compiled) -> &mut ActionOutcome {
        self.outcomes[action.slot].get_or_insert_with(|| ActionOutcome {
            id: action.id,
            skipped: true,
            ..ActionOutcome::default()
        })
    }

    pub fn finish(self, extraction: &Extraction) -> Inspection {
        let mut outcomes: Vec<_> = self.outcomes.into_iter().flatten().collect();
        for (&id, error) in &extraction.errors {
            let message = if error.count > 1 {
                format!("{} ({} times)", error.message, error.count)
            } else {
                error.message.clone()
            };
            match outcomes.iter_mut().find(|outcome| outcome.id == id) {
                Some(outcome) => outcome.error = Some(message),
                None => outcomes.push(ActionOutcome { id, error: Some(message), ..ActionOutcome::default() }),
            }
        }
        Inspection { outcomes, highlights: self.highlights, trace: self.trace.map(|(trace, _)| trace) }
    }
}
