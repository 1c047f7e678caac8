//! Differences between scrapers and between results, in words.

use std::collections::HashMap;

use serde_json::Value;

use crate::tree::{self, Visit};
use crate::{Action, ActionId, Choice, Field, Scraper};

fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        _ if text.is_empty() => "nothing".into(),
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

fn change(what: &str, from: &str, to: &str) -> Option<String> {
    (from != to).then(|| format!("{what}: {} → {}", quoted(from), quoted(to)))
}

fn place(actions: &[Action], id: ActionId) -> String {
    tree::path(actions, id).iter().map(|action| action.title()).collect::<Vec<_>>().join(" › ")
}

/// One line for each change. Actions are told apart by id.
pub fn scrapers(from: &Scraper, to: &Scraper) -> Vec<String> {
    let mut lines: Vec<_> = Scraper::FIELDS
        .iter()
        .filter_map(|field| change(&format!("Changed {field}"), from.text(field), to.text(field)))
        .collect();
    if from.run_settings != to.run_settings {
        lines.push("Changed the settings for runs".into());
    }
    let index =
        |actions| tree::walk(actions).map(|visit| (visit.action.id, visit)).collect::<HashMap<_, _>>();
    let (old, new) = (index(&from.actions), index(&to.actions));
    // What comes or goes inside a new or a removed action needs no line of its own.
    let is_outermost =
        |visit: &Visit, other: &HashMap<_, _>| visit.parent.is_none_or(|parent| other.contains_key(&parent));
    let staying = |siblings: &[Action], other: &HashMap<_, Visit>, parent| {
        siblings
            .iter()
            .map(|action| action.id)
            .filter(|id| other.get(id).is_some_and(|visit| visit.parent == parent))
            .collect::<Vec<_>>()
    };
    if staying(&from.actions, &new, None) != staying(&to.actions, &old, None) {
        lines.push("Reordered the top level".into());
    }
    for visit @ Visit { action, parent, .. } in tree::walk(&to.actions) {
        let here = || place(&to.actions, action.id);
        let Some(before) = old.get(&action.id) else {
            let selector = if action.rule.selector.is_empty() {
                String::new()
            } else {
                format!(": {}", quoted(&action.rule.selector))
            };
            lines.extend(is_outermost(&visit, &old).then(|| format!("Added {}{selector}", here())));
            continue;
        };
        if before.parent != parent {
            lines.push(format!("Moved {} to {}", place(&from.actions, action.id), here()));
        }
        if before.action.rule != action.rule {
            let changed = |&field: &Field| {
                change(
                    &format!("Changed {}, {field}", here()),
                    &before.action.rule.text(field),
                    &action.rule.text(field),
                )
            };
            lines.extend(Field::ALL.iter().filter_map(changed));
        }
        if staying(&before.action.child, &new, Some(action.id))
            != staying(&action.child, &old, Some(action.id))
        {
            lines.push(format!("Reordered the actions in {}", here()));
        }
    }
    let removed = tree::walk(&from.actions)
        .filter(|visit| !new.contains_key(&visit.action.id) && is_outermost(visit, &new));
    lines.extend(removed.map(|visit| format!("Removed {}", place(&from.actions, visit.action.id))));
    lines
}

/// One line for each place that differs. A list's items count as one place, with the first difference.
pub fn data(from: &Value, to: &Value) -> Vec<String> {
    let mut places: Vec<(String, String, usize)> = Vec::new();
    compare(Some(from), Some(to), "", &mut |place, what| match places
        .iter_mut()
        .find(|(known, ..)| known == place)
    {
        Some((.., count)) => *count += 1,
        None => places.push((place.into(), what, 1)),
    });
    let line = |(place, what, count)| {
        if count > 1 {
            format!("{place}: {what}, and {} more", count - 1)
        } else {
            format!("{place}: {what}")
        }
    };
    places.into_iter().map(line).collect()
}

fn compare(from: Option<&Value>, to: Option<&Value>, place: &str, found: &mut dyn FnMut(&str, String)) {
    let shown = |value: Option<&Value>| match value {
        None => "no such key".into(),
        Some(Value::String(text)) => quoted(text),
        Some(Value::Array(items)) => format!("a list of {}", items.len()),
        Some(Value::Object(_)) => "an object".into(),
        Some(other) => other.to_string(),
    };
    match (from, to) {
        _ if from == to => {}
        (Some(Value::Object(old)), Some(Value::Object(new))) => {
            for key in new.keys().chain(old.keys().filter(|key| !new.contains_key(*key))) {
                compare(old.get(key), new.get(key), format!("{place}.{key}").trim_start_matches('.'), found);
            }
        }
        (Some(Value::Array(old)), Some(Value::Array(new))) if old.len() == new.len() => {
            old.iter()
                .zip(new)
                .for_each(|(old, new)| compare(Some(old), Some(new), &format!("{place}[]"), found));
        }
        _ => found(place, format!("{} → {}", shown(from), shown(to))),
    }
}
