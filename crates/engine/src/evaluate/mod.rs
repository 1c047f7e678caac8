//! Applies a program to one page.

mod inspect;
mod read;

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value};
use trowel_model::ActionId;

use crate::budget::{Budget, Overrun};
use crate::compile::{Compiled, Operation, Program, Reading};
use crate::document::ROOT;
use crate::page::{Body, Page};
use crate::select::{Item, Scratch, Search, SearchError};
use crate::value::ValueError;
pub use inspect::Inspection;
use inspect::Inspector;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Extraction {
    pub data: Map<String, Value>,
    pub errors: BTreeMap<ActionId, ActionError>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ActionError {
    /// The first failure.
    pub message: String,
    pub count: usize,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("nothing matches this required action")]
    NoMatch,
    #[error("a click needs a browser: switch the browser on")]
    NeedsBrowser,
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Value(#[from] ValueError),
}

impl From<Overrun> for Fault {
    fn from(overrun: Overrun) -> Self {
        Self::Search(overrun.into())
    }
}

impl Program {
    pub fn evaluate(&self, page: &Page) -> Extraction {
        self.run(page, None).0
    }

    /// Also reports what each action did, and in more detail what `selected` did.
    pub fn inspect(&self, page: &Page, selected: Option<ActionId>) -> (Extraction, Inspection) {
        let (extraction, inspector) = self.run(page, Some(Inspector::new(self.size, selected)));
        let inspection = inspector.map(|inspector| inspector.finish(&extraction)).unwrap_or_default();
        (extraction, inspection)
    }

    fn run(&self, page: &Page, inspector: Option<Inspector>) -> (Extraction, Option<Inspector>) {
        let scratch = Scratch::default();
        let steps = Budget::steps(page.source_bytes);
        let root = match &page.body {
            Body::Markup(document) => Item::Node(document, ROOT),
            Body::Json(value) => Item::Json(value),
        };
        let mut evaluator = Evaluator {
            page,
            root,
            search: Search::new(&scratch, steps),
            allowances: vec![Ok(steps); self.size],
            errors: BTreeMap::new(),
            list_depth: 0,
            inspector,
        };
        let data = evaluator.object(&self.actions, &[root]);
        (Extraction { data, errors: evaluator.errors }, evaluator.inspector)
    }
}

struct Evaluator<'a> {
    page: &'a Page,
    root: Item<'a>,
    search: Search<'a>,
    /// For each action, the steps that it has left, or why it was stopped.
    allowances: Vec<Result<Budget, Overrun>>,
    errors: BTreeMap<ActionId, ActionError>,
    list_depth: usize,
    inspector: Option<Inspector>,
}

type Record = Map<String, Value>;

/// What a `get` has for its key.
enum Outcome {
    Matched(Value),
    /// It does not replace a value that an earlier action wrote.
    Unmatched(Value),
    Nothing,
}

impl<'a> Evaluator<'a> {
    fn object(&mut self, actions: &'a [Compiled], scope: &[Item<'a>]) -> Record {
        let mut record = Record::with_capacity(actions.len());
        self.apply_all(actions, scope, &mut record);
        record
    }

    fn apply_all(&mut self, actions: &'a [Compiled], scope: &[Item<'a>], record: &mut Record) {
        for action in actions {
            if let Err(fault) = self.apply(action, scope, record) {
                self.fail(action, fault);
            }
        }
    }

    fn fail(&mut self, action: &Compiled, fault: Fault) {
        if let Fault::Search(SearchError::Overrun(overrun)) | Fault::Value(ValueError::Overrun(overrun)) =
            fault
        {
            self.allowances[action.slot] = Err(overrun);
        }
        self.errors
            .entry(action.id)
            .or_insert_with(|| ActionError { message: fault.to_string(), count: 0 })
            .count += 1;
    }

    fn apply(&mut self, action: &'a Compiled, scope: &[Item<'a>], record: &mut Record) -> Result<(), Fault> {
        if let Operation::Read(reading) = &action.operation {
            let outcome = self.outcome(action, reading, scope);
            write(record, action, outcome);
            return Ok(());
        }
        let Some(matches) = self.matches(action, scope)? else {
            let waited_in_vain = action.is_required && matches!(action.operation, Operation::Wait);
            return if waited_in_vain { Err(Fault::NoMatch) } else { Ok(()) };
        };
        let (children, page) = (&action.children, [self.root]);
        match action.operation {
            Operation::Exist => {
                let exists = Value::Bool(!matches.is_empty());
                self.note(|inspector| inspector.gave(action, &exists));
                write(record, action, Outcome::Matched(exists));
                if !matches.is_empty() {
                    self.apply_all(children, &matches, record);
                }
            }
            Operation::Follow | Operation::Read(_) => {}
            Operation::Paginate => self.apply_all(children, &page, record),
            Operation::Container | Operation::Wait if !matches.is_empty() => {
                self.apply_all(children, &matches, record)
            }
            Operation::Container | Operation::Wait if action.condition.is_some() => {
                self.apply_all(children, scope, record)
            }
            _ if matches.is_empty() && action.is_required => return Err(Fault::NoMatch),
            Operation::Container | Operation::Wait => {}
            Operation::Click | Operation::Touch => {
                self.apply_all(children, &page, record);
                if matches!(action.operation, Operation::Click) && !matches.is_empty() {
                    return Err(Fault::NeedsBrowser);
                }
            }
        }
        Ok(())
    }

    /// The action's matches, or `None` if its condition is false.
    fn matches(&mut self, action: &'a Compiled, scope: &[Item<'a>]) -> Result<Option<Vec<Item<'a>>>, Fault> {
        let needed = match &action.operation {
            Operation::Read(Reading::List(_)) => usize::MAX,
            Operation::Read(_) => 1,
            _ if action.children.is_empty() => 1,
            _ => usize::MAX,
        };
        // Outside lists, the editor shows how many matches there are beyond the one that is read.
        let counts_all = self.inspector.is_some() && self.list_depth == 0;
        let to_decide = action.condition.map_or(0, |(_, value)| (value as usize).saturating_add(1));
        self.search.steps = self.allowances[action.slot]?;
        let found = self.search.find(
            &action.selector,
            scope,
            if counts_all { usize::MAX } else { needed.max(to_decide) },
        );
        self.allowances[action.slot] = Ok(self.search.steps);
        let found = found?;
        let holds =
            action.condition.is_none_or(|(condition, value)| condition.holds(found.len() as i64, value));
        let (root, shown) =
            (self.root, if counts_all { found.len() } else { found.len().min(needed.max(to_decide)) });
        self.note(|inspector| inspector.matched(action, root, &found[..shown], holds));
        Ok(holds.then_some(found))
    }

    /// Pays for work that an action does on its matches.
    fn spend(&mut self, action: &Compiled, steps: usize) -> Result<(), Overrun> {
        self.allowances[action.slot].as_mut().map_err(|overrun| *overrun)?.spend(steps)
    }

    fn note(&mut self, tell: impl FnOnce(&mut Inspector)) {
        if let Some(inspector) = &mut self.inspector {
            tell(inspector);
        }
    }
}

fn write(record: &mut Record, action: &Compiled, outcome: Outcome) {
    let Some(key) = &action.key else { return };
    match outcome {
        Outcome::Matched(value) => drop(record.insert(key.clone(), value)),
        Outcome::Unmatched(value) => {
            // A default fills in for an earlier null; an empty list does not.
            let is_default = value != Value::Array(Vec::new());
            if record.get(key).is_none_or(|earlier| earlier.is_null() && is_default) {
                record.insert(key.clone(), value);
            }
        }
        Outcome::Nothing => {}
    }
}
