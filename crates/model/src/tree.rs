//! Walks over a tree of actions, and the change between a tree and flat rows.

use std::collections::{HashMap, HashSet};

use crate::{Action, ActionId, Problem, Rule, limits};

/// An action with its place in the tree.
#[derive(Clone, Copy, Debug)]
pub struct Visit<'a> {
    pub action: &'a Action,
    pub parent: Option<ActionId>,
    /// 0 at the top.
    pub depth: usize,
}

/// Every action, parents first, in the order in which they run.
pub fn walk(actions: &[Action]) -> impl Iterator<Item = Visit<'_>> {
    let mut pending: Vec<_> =
        actions.iter().rev().map(|action| Visit { action, parent: None, depth: 0 }).collect();
    std::iter::from_fn(move || {
        let visit = pending.pop()?;
        let (parent, depth) = (Some(visit.action.id), visit.depth + 1);
        pending.extend(visit.action.child.iter().rev().map(|action| Visit { action, parent, depth }));
        Some(visit)
    })
}

pub fn for_each_mut(actions: &mut [Action], visit: &mut impl FnMut(&mut Action)) {
    for action in actions {
        visit(action);
        for_each_mut(&mut action.child, visit);
    }
}

pub fn find(actions: &[Action], id: ActionId) -> Option<Visit<'_>> {
    walk(actions).find(|visit| visit.action.id == id)
}

pub fn find_mut(actions: &mut [Action], id: ActionId) -> Option<&mut Action> {
    actions
        .iter_mut()
        .find_map(|action| if action.id == id { Some(action) } else { find_mut(&mut action.child, id) })
}

/// The children of `parent`, or the top level.
pub fn children(actions: &[Action], parent: Option<ActionId>) -> &[Action] {
    parent.map_or(actions, |id| find(actions, id).map_or(&[], |visit| &visit.action.child))
}

/// The action and its ancestors, outermost first. Empty if there is no such action.
pub fn path(actions: &[Action], id: ActionId) -> Vec<&Action> {
    let mut path = Vec::new();
    for visit in walk(actions) {
        path.truncate(visit.depth);
        path.push(visit.action);
        if visit.action.id == id {
            return path;
        }
    }
    Vec::new()
}

pub fn check_size(actions: &[Action]) -> Result<(), Problem> {
    match walk(actions)
        .enumerate()
        .find(|(n, visit)| *n >= limits::TREE_ACTIONS || visit.depth >= limits::TREE_DEPTH)
    {
        Some((limits::TREE_ACTIONS, _)) => Err(too_many()),
        Some(_) => Err(too_deep()),
        None => Ok(()),
    }
}

pub(crate) fn too_deep() -> Problem {
    Problem::new("id_parent", format!("actions can be nested at most {} deep", limits::TREE_DEPTH))
}

pub(crate) fn too_many() -> Problem {
    Problem::new("actions", format!("a scraper can have at most {} actions", limits::TREE_ACTIONS))
}

/// An action as a table holds it.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub id: ActionId,
    pub parent: Option<ActionId>,
    pub order_index: i64,
    pub rule: Rule,
}

pub fn to_rows(actions: &[Action]) -> impl Iterator<Item = Row> {
    walk(actions).map(|Visit { action, parent, .. }| Row {
        id: action.id,
        parent,
        order_index: action.order_index,
        rule: action.rule.clone(),
    })
}

/// Siblings with equal `order_index` keep the order of `rows`.
pub fn from_rows(rows: Vec<Row>) -> Result<Vec<Action>, Problem> {
    let mut ids = HashSet::new();
    if let Some(row) = rows.iter().find(|row| !ids.insert(row.id)) {
        return Err(Problem::new("id", "two actions have this id").of_action(row.id));
    }
    let mut families: HashMap<Option<ActionId>, Vec<Row>> = HashMap::new();
    for row in rows {
        if let Some(parent) = row.parent.filter(|parent| !ids.contains(parent)) {
            let message = format!("this scraper has no action {parent}");
            return Err(Problem::new("id_parent", message).of_action(row.id));
        }
        families.entry(row.parent).or_default().push(row);
    }
    let actions = adopt(&mut families, None, 0)?;
    match families.into_values().flatten().map(|row| row.id).min() {
        Some(id) => Err(Problem::new("id_parent", "its parents form a cycle").of_action(id)),
        None => Ok(actions),
    }
}

fn adopt(
    families: &mut HashMap<Option<ActionId>, Vec<Row>>,
    parent: Option<ActionId>,
    depth: usize,
) -> Result<Vec<Action>, Problem> {
    let mut rows = families.remove(&parent).unwrap_or_default();
    if depth >= limits::TREE_DEPTH && !rows.is_empty() {
        return Err(too_deep());
    }
    rows.sort_by_key(|row| row.order_index);
    rows.into_iter()
        .map(|Row { id, order_index, rule, .. }| {
            Ok(Action { id, order_index, rule, child: adopt(families, Some(id), depth + 1)? })
        })
        .collect()
}

/// Gives siblings the `order_index` 1, 2, 3…
pub fn renumber(siblings: &mut [Action]) {
    for (action, order_index) in siblings.iter_mut().zip(1..) {
        action.order_index = order_index;
    }
}
