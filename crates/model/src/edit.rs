//! The operations that change a draft.

use serde::{Deserialize, Serialize};

use crate::{Action, ActionId, Choice, Failure, Field, Problem, Scraper, tree};

/// A place in the tree. It names a neighbour, not a position, so that it survives other people's edits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub parent: Option<ActionId>,
    /// The sibling to go in front of; the end if there is none.
    pub before: Option<ActionId>,
}

impl Place {
    pub fn end_of(parent: Option<ActionId>) -> Self {
        Self { parent, before: None }
    }

    pub fn before(actions: &[Action], id: ActionId) -> Option<Self> {
        Some(Self { parent: tree::find(actions, id)?.parent, before: Some(id) })
    }

    pub fn after(actions: &[Action], id: ActionId) -> Option<Self> {
        let parent = tree::find(actions, id)?.parent;
        let before =
            tree::children(actions, parent).iter().map(|action| action.id).skip_while(|&at| at != id).nth(1);
        Some(Self { parent, before })
    }
}

/// A field's new text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FieldChange {
    pub field: String,
    /// The text that its author saw there. Without it, the change overwrites anything.
    pub from: Option<String>,
    pub to: String,
}

impl FieldChange {
    pub fn set(field: impl ToString, to: impl ToString) -> Self {
        Self { field: field.to_string(), from: None, to: to.to_string() }
    }

    /// Refuses the change if the field no longer holds what its author saw.
    pub fn check_against(&self, current: &str) -> Result<(), Problem> {
        if self.from.as_ref().is_none_or(|from| from == current) || current == self.to {
            return Ok(());
        }
        Err(Problem::new(&self.field, format!("someone else changed this to “{current}” in the meantime")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Children {
    /// They take the place of their parent.
    Keep,
    Drop,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    Settings {
        changes: Vec<FieldChange>,
    },
    /// Adds an action with its children, all under new ids.
    Add {
        place: Place,
        action: Box<Action>,
    },
    /// Changes fields of the rule, `id_parent` or `order_index`.
    Change {
        id: ActionId,
        changes: Vec<FieldChange>,
    },
    Move {
        id: ActionId,
        place: Place,
    },
    Duplicate {
        id: ActionId,
    },
    Remove {
        ids: Vec<ActionId>,
        children: Children,
    },
    /// Carries over what differs between two trees, as undo and the JSON view need. New actions have a negative id.
    Patch {
        from: Vec<Action>,
        to: Vec<Action>,
    },
}

impl Edit {
    /// Whether it is safe on a newer revision than its author saw. A removal is not: it could take
    /// work with it that the author never saw.
    pub fn merges(&self) -> bool {
        !matches!(self, Self::Remove { .. })
    }

    /// Applies the edit and returns the action that it added. New actions take ids from `next_id` up.
    /// After an error, `scraper` must be thrown away.
    pub fn apply(&self, scraper: &mut Scraper, next_id: &mut ActionId) -> Result<Option<ActionId>, Failure> {
        let actions = &mut scraper.actions;
        let mut added = None;
        match self {
            Self::Settings { changes } => change_settings(scraper, changes)?,
            Self::Add { place, action } => added = Some(add(actions, *place, (**action).clone(), next_id)?),
            Self::Change { id, changes } => change(actions, *id, changes)?,
            Self::Move { id, place } => relocate(actions, *id, *place)?,
            Self::Duplicate { id } => {
                let mut copy = tree::find(actions, *id).ok_or_else(|| gone(*id))?.action.clone();
                let place = Place::after(actions, *id).unwrap_or_default();
                copy.rule.data_key = unused_key(tree::children(actions, place.parent), &copy.rule.data_key);
                added = Some(add(actions, place, copy, next_id)?);
            }
            Self::Patch { from, to } => *actions = crate::patch::patch(actions, from, to, next_id)?,
            Self::Remove { ids, children } => remove(actions, ids, *children),
        }
        tree::check_size(&scraper.actions)?;
        Ok(added)
    }
}

fn gone(id: ActionId) -> Failure {
    Failure::NotFound(format!("action {id}"))
}

fn change_settings(scraper: &mut Scraper, changes: &[FieldChange]) -> Result<(), Failure> {
    let mut problems = Vec::new();
    for change in changes {
        change.check_against(scraper.text(&change.field)).map_err(Failure::Conflict)?;
        if let Err(message) = scraper.set(&change.field, &change.to.as_str().into()) {
            problems.push(Problem::new(&change.field, message));
        }
    }
    problems.extend(scraper.naming_problems());
    Failure::check(problems)
}

fn change(actions: &mut Vec<Action>, id: ActionId, changes: &[FieldChange]) -> Result<(), Failure> {
    let mut problems = Vec::new();
    for change in changes {
        match change_one(actions, id, change) {
            Err(Failure::Invalid(found)) => {
                problems.extend(found.into_iter().map(|problem| problem.of_action(id)))
            }
            other => other?,
        }
    }
    Failure::check(problems)
}

fn change_one(actions: &mut Vec<Action>, id: ActionId, change: &FieldChange) -> Result<(), Failure> {
    let invalid = |message: String| Failure::invalid(&change.field, message);
    let number = || crate::file::value::integer(&change.to.as_str().into()).map_err(invalid);
    match change.field.as_str() {
        "id_parent" => relocate(actions, id, Place::end_of(number()?)),
        "order_index" => {
            let parent = tree::find(actions, id).ok_or_else(|| gone(id))?.parent;
            let position = usize::try_from(number()?.unwrap_or(i64::MAX).max(1) - 1).unwrap_or(usize::MAX);
            let mut others =
                tree::children(actions, parent).iter().map(|action| action.id).filter(|&other| other != id);
            let before = others.nth(position);
            relocate(actions, id, Place { parent, before })
        }
        name => {
            let field = Field::parse(name).map_err(invalid)?;
            let rule = &mut tree::find_mut(actions, id).ok_or_else(|| gone(id))?.rule;
            change
                .check_against(&rule.text(field))
                .map_err(|problem| Failure::Conflict(problem.of_action(id)))?;
            rule.set_text(field, &change.to).map_err(invalid)
        }
    }
}

fn add(
    actions: &mut Vec<Action>,
    place: Place,
    mut action: Action,
    next_id: &mut ActionId,
) -> Result<ActionId, Failure> {
    let mut problems = Vec::new();
    tree::for_each_mut(std::slice::from_mut(&mut action), &mut |action| {
        action.id = *next_id;
        *next_id += 1;
        problems.extend(action.rule.check().err());
    });
    Failure::check(problems)?;
    let id = action.id;
    insert(actions, place, action)?;
    Ok(id)
}

fn insert(actions: &mut Vec<Action>, place: Place, action: Action) -> Result<(), Failure> {
    let siblings = siblings_mut(actions, place.parent)?;
    let position =
        siblings.iter().position(|sibling| Some(sibling.id) == place.before).unwrap_or(siblings.len());
    siblings.insert(position, action);
    tree::renumber(siblings);
    Ok(())
}

fn siblings_mut(actions: &mut Vec<Action>, parent: Option<ActionId>) -> Result<&mut Vec<Action>, Failure> {
    let Some(parent) = parent else { return Ok(actions) };
    let missing = || Failure::invalid("id_parent", format!("this scraper has no action {parent}"));
    Ok(&mut tree::find_mut(actions, parent).ok_or_else(missing)?.child)
}

fn relocate(actions: &mut Vec<Action>, id: ActionId, place: Place) -> Result<(), Failure> {
    let moved = tree::find(actions, id).ok_or_else(|| gone(id))?;
    if place.parent.is_some_and(|parent| tree::find(std::slice::from_ref(moved.action), parent).is_some()) {
        return Err(Failure::invalid(
            "id_parent",
            "an action cannot go inside itself: that would be a cycle",
        ));
    }
    if place.before == Some(id) {
        return Ok(());
    }
    let (action, parent) = (moved.action.clone(), moved.parent);
    let siblings = siblings_mut(actions, parent)?;
    siblings.retain(|sibling| sibling.id != id);
    tree::renumber(siblings);
    insert(actions, place, action)
}

fn remove(siblings: &mut Vec<Action>, ids: &[ActionId], children: Children) {
    let mut changed = false;
    for mut action in std::mem::take(siblings) {
        remove(&mut action.child, ids, children);
        if !ids.contains(&action.id) {
            siblings.push(action);
            continue;
        }
        changed = true;
        if children == Children::Keep {
            siblings.append(&mut action.child);
        }
    }
    if changed {
        tree::renumber(siblings);
    }
}

/// `key`, or `key_2` and so on if a sibling has it: of two equal keys, the later would hide the earlier.
pub fn unused_key(siblings: &[Action], key: &str) -> String {
    let is_free =
        |key: &String| key.is_empty() || siblings.iter().all(|sibling| sibling.rule.data_key != *key);
    std::iter::once(key.to_owned())
        .chain((2..).map(|n| format!("{key}_{n}")))
        .find(is_free)
        .unwrap_or_default()
}
