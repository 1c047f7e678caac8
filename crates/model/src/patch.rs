//! Carries the differences between two trees over to a third, which others may have changed since.

use std::collections::HashMap;

use crate::tree::{self, Row};
use crate::{Action, ActionId, Choice, Failure, Field, Problem};

/// Actions of `to` with a negative id are new, and take ids from `next_id` up.
pub fn patch(
    current: &[Action],
    from: &[Action],
    to: &[Action],
    next_id: &mut ActionId,
) -> Result<Vec<Action>, Failure> {
    let mut to = to.to_vec();
    let mut unreadable = None;
    tree::for_each_mut(&mut to, &mut |action| {
        if action.id < 0 {
            action.id = std::mem::replace(next_id, *next_id + 1);
        }
        unreadable = unreadable.take().or(action.rule.check().err());
    });
    unreadable.map_or(Ok(()), Err)?;
    let conflict = |row: &Row| {
        let title = Action::new(row.rule.clone()).title().to_owned();
        Failure::Conflict(Problem::new("", format!("someone else has changed “{title}” since")))
    };
    let mut old: HashMap<_, _> = tree::to_rows(from).map(|row| (row.id, row)).collect();
    let mut rows: Vec<_> = tree::to_rows(current).collect();
    for wanted in tree::to_rows(&to) {
        let (before, now) = (old.remove(&wanted.id), rows.iter_mut().find(|row| row.id == wanted.id));
        match (before, now) {
            (Some(before), _) if before == wanted => {}
            (Some(before), None) if before.rule == wanted.rule => {}
            (Some(before), Some(now)) => merge(now, &before, &wanted).ok_or_else(|| conflict(&wanted))?,
            (None, None) => rows.push(wanted),
            (Some(_), None) | (None, Some(_)) => return Err(conflict(&wanted)),
        }
    }
    if let Some(changed) =
        rows.iter().find(|row| old.get(&row.id).is_some_and(|before| before.rule != row.rule))
    {
        return Err(conflict(changed));
    }
    rows.retain(|row| !old.contains_key(&row.id));
    // What is left without a parent, someone else put into an action that the patch removes.
    let mut actions = tree::from_rows(rows).map_err(|_| {
        Failure::Conflict(Problem::new("", "someone else has changed the same part of the tree since"))
    })?;
    if current != from {
        tree::renumber(&mut actions);
        tree::for_each_mut(&mut actions, &mut |action| tree::renumber(&mut action.child));
    }
    Ok(actions)
}

fn merge(now: &mut Row, before: &Row, wanted: &Row) -> Option<()> {
    for &field in Field::ALL {
        let [now_text, before, wanted] = [&now.rule, &before.rule, &wanted.rule].map(|rule| rule.text(field));
        if before != wanted {
            (now_text == before || now_text == wanted).then(|| now.rule.set_text(field, &wanted).ok())??;
        }
    }
    if (before.parent, before.order_index) != (wanted.parent, wanted.order_index)
        && (before.parent != wanted.parent || now.parent == before.parent)
    {
        (now.parent, now.order_index) = (wanted.parent, wanted.order_index);
    }
    Some(())
}
