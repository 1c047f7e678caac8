//! The one validator: rules become a [`Program`], or a list of what is wrong with them.

use trowel_model::{
    Action, ActionId, ActionKind, Choice, Condition, DataType, Fact, Field, Problem, Scraper, tree,
};

use crate::regexp::Regexp;
use crate::select::Selector;
use crate::value::Refinement;

/// Rules that are ready to be applied to any number of pages.
pub struct Program {
    pub(crate) actions: Vec<Compiled>,
    /// How many actions there are at all depths.
    pub(crate) size: usize,
}

pub(crate) struct Compiled {
    pub id: ActionId,
    /// Its place in the evaluator's lists.
    pub slot: usize,
    pub operation: Operation,
    pub selector: Selector,
    pub condition: Option<(Condition, i64)>,
    pub is_required: bool,
    pub key: Option<String>,
    pub refinement: Refinement,
    pub children: Vec<Compiled>,
}

pub(crate) enum Operation {
    Read(Reading),
    Container,
    Exist,
    Wait,
    Click,
    /// Typing or scrolling, which leave a static page as it is.
    Touch,
    Follow,
    Paginate,
}

pub(crate) enum Reading {
    Text,
    CleanText,
    Html,
    Attribute(String),
    /// From this attribute, if one is named.
    Address(Option<String>),
    Json,
    Fact(Fact),
    Object,
    List(Items),
    Table(Items),
}

/// What each item of a list is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Items {
    Matches,
    OnlyChildValues,
    Objects,
}

pub fn compile(actions: &[Action]) -> Result<Program, Vec<Problem>> {
    match compile_draft(actions) {
        (program, problems) if problems.is_empty() => Ok(program),
        (_, problems) => Err(problems),
    }
}

/// Compiles what it can. An action with a problem is left out, with its children.
pub fn compile_draft(actions: &[Action]) -> (Program, Vec<Problem>) {
    let mut compiler = Compiler::default();
    let actions = match tree::check_size(actions) {
        Ok(()) => compiler.siblings(actions),
        Err(problem) => return (Program { actions: Vec::new(), size: 0 }, vec![problem]),
    };
    (Program { actions, size: compiler.size }, compiler.problems)
}

/// Everything that stands in the way of publishing a scraper.
pub fn validate(scraper: &Scraper) -> Vec<Problem> {
    let expression =
        Regexp::parse(&scraper.url_expression).err().map(|error| Problem::new("url_expression", error));
    expression.into_iter().chain(compile_draft(&scraper.actions).1).collect()
}

#[derive(Default)]
struct Compiler {
    size: usize,
    problems: Vec<Problem>,
}

impl Compiler {
    fn siblings(&mut self, actions: &[Action]) -> Vec<Compiled> {
        actions.iter().filter_map(|action| self.action(action)).collect()
    }

    fn report<T>(&mut self, action: &Action, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.problems.push(problem.of_action(action.id))).ok()
    }

    /// Fields that do not apply are not checked: forms hide them, and keep them for later.
    fn action(&mut self, action: &Action) -> Option<Compiled> {
        let rule = &action.rule;
        let selector = Selector::parse(rule.selector_type, &rule.selector)
            .map_err(|error| Problem::new(Field::Selector, error));
        let selector = self.report(action, selector);
        let operation = self.report(action, operation(action));
        let refinement = if Field::Modifiers.applies_to(action) {
            Refinement::compile(rule)
        } else {
            Ok(Refinement::default())
        };
        let refinement = self.report(action, refinement);
        let condition = self.report(action, condition(action));
        let slot = self.size;
        self.size += 1;
        let children = self.siblings(&action.child);
        Some(Compiled {
            id: action.id,
            slot,
            operation: operation?,
            selector: selector?,
            condition: condition?,
            is_required: rule.is_required,
            key: action.key().map(str::to_owned),
            refinement: refinement?,
            children,
        })
    }
}

fn condition(action: &Action) -> Result<Option<(Condition, i64)>, Problem> {
    match (action.rule.condition_type, action.rule.condition_value) {
        (None, _) => Ok(None),
        (Some(condition), Some(value @ 0..)) => Ok(Some((condition, value))),
        (Some(_), _) => {
            Err(Problem::new(Field::ConditionValue, "a condition needs a number of matches, 0 or more"))
        }
    }
}

fn operation(action: &Action) -> Result<Operation, Problem> {
    let rule = &action.rule;
    if Field::Repeat.applies_to(action) && rule.repeat.is_some_and(|times| times < 0) {
        return Err(Problem::new(Field::Repeat, "this cannot be negative"));
    }
    Ok(match (rule.action, rule.data_type) {
        (ActionKind::Get, None) if action.child.is_empty() && !rule.data_key.is_empty() => {
            return Err(Problem::new(
                Field::DataType,
                format!("choose a type for “{}”, or add children to this container", rule.data_key),
            ));
        }
        (ActionKind::Get, Some(data_type)) if !action.is_container() => {
            Operation::Read(reading(action, data_type)?)
        }
        (ActionKind::Get, _) => Operation::Container,
        (ActionKind::Exist, _) => Operation::Exist,
        (ActionKind::Wait, _) => Operation::Wait,
        (ActionKind::Click, _) => Operation::Click,
        (ActionKind::Type | ActionKind::ScrollTo | ActionKind::ScrollBottom, _) => Operation::Touch,
        (ActionKind::Follow, _) => Operation::Follow,
        (ActionKind::Paginate, _) => Operation::Paginate,
    })
}

fn reading(action: &Action, data_type: DataType) -> Result<Reading, Problem> {
    let attribute = Some(action.rule.data_attribute.trim().to_owned()).filter(|name| !name.is_empty());
    let items = match &action.child[..] {
        [] => Items::Matches,
        [only] if only.rule.action == ActionKind::Get && !only.is_container() && only.key().is_none() => {
            Items::OnlyChildValues
        }
        _ => Items::Objects,
    };
    Ok(match data_type {
        DataType::Text => Reading::Text,
        DataType::CleanText => Reading::CleanText,
        DataType::Html => Reading::Html,
        DataType::Img => Reading::Attribute("src".into()),
        DataType::Attr => Reading::Attribute(
            attribute.ok_or_else(|| Problem::new(Field::DataAttribute, "name the attribute to read"))?,
        ),
        DataType::Url | DataType::File => Reading::Address(attribute),
        DataType::Json => Reading::Json,
        DataType::Page => Reading::Fact(
            Fact::parse(&action.rule.data_attribute)
                .map_err(|why| Problem::new(Field::DataAttribute, why))?,
        ),
        DataType::Object => Reading::Object,
        DataType::Array => Reading::List(items),
        DataType::Table => Reading::Table(items),
    })
}
