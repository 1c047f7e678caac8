use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};

use super::value::{expected, integer, is_blank, unknown_key};
use super::{FORMAT, run_settings};
use crate::tree::{self, Row};
use crate::{Action, ActionId, Choice, Field, Problem, Rule, Scraper, limits};

/// Reads a scraper file, a bare list of actions, or a JSON-RPC reply that holds such a list.
pub fn read(text: &str) -> Result<Scraper, Problem> {
    if text.trim().is_empty() {
        return Err(Problem::new("", "the file is empty"));
    }
    let file: Value = serde_json::from_str(text).map_err(|error| match error.to_string() {
        message if message.starts_with("recursion limit") => Problem::new("", tree::too_deep().message),
        message => Problem::new("", format!("the file is not valid JSON: {message}")),
    })?;
    let only_actions = |list, place| Ok(Scraper { actions: actions(list, place)?, ..Scraper::default() });
    match &file {
        Value::Array(_) => only_actions(&file, ""),
        Value::Object(reply) if ["jsonrpc", "result", "error"].iter().any(|key| reply.contains_key(*key)) => {
            match &file["error"] {
                Value::Null => only_actions(&file["result"], "result"),
                error => Err(Problem::new("error", format!("this JSON-RPC reply is an error: {error}"))),
            }
        }
        Value::Object(keys) if keys.contains_key("selector") => {
            Err(Problem::new("", "this is one action; put it in a list: [ … ]"))
        }
        Value::Object(keys) => scraper(keys),
        other => Err(Problem::new("", expected("a scraper or a list of actions", other))),
    }
}

fn scraper(keys: &Map<String, Value>) -> Result<Scraper, Problem> {
    let format =
        integer(keys.get("format").unwrap_or(&Value::Null)).map_err(|why| Problem::new("format", why))?;
    if let Some(other) = format.filter(|format| !(1..=FORMAT).contains(format)) {
        return Err(Problem::new("format", format!("this Trowel reads format {FORMAT}, not {other}")));
    }
    let mut scraper = Scraper::default();
    for (key, value) in keys {
        match key.as_str() {
            "format" | "id" | "$schema" | "samples" => {}
            "actions" => scraper.actions = actions(value, key)?,
            key if Scraper::FIELDS.contains(&key) => {
                scraper.set(key, value).map_err(|why| Problem::new(key, why))?
            }
            key if run_settings::keys().any(|known| known == key) => {
                if !is_blank(value) {
                    run_settings::check(key, value)?;
                    scraper.run_settings.insert(key.into(), value.clone());
                }
            }
            key => {
                let known =
                    Scraper::FIELDS.into_iter().chain(["format", "actions"]).chain(run_settings::keys());
                return Err(Problem::new(key, unknown_key(key, known)));
            }
        }
    }
    if !keys.contains_key("actions") {
        return Err(Problem::new("actions", "the file has no list of actions"));
    }
    Ok(scraper)
}

/// An action as the file gave it.
#[derive(Default)]
struct Entry {
    id: Option<ActionId>,
    id_parent: Option<ActionId>,
    /// The position of the entry whose `child` list holds this one.
    nested_in: Option<usize>,
    order_index: Option<i64>,
    rule: Rule,
}

pub(super) fn actions(list: &Value, place: &str) -> Result<Vec<Action>, Problem> {
    let mut entries = Vec::new();
    collect(list, place, None, &mut entries)?;
    let ids = assign_ids(&entries);
    // For each parent, the last `order_index` among its children. One without follows the sibling before it.
    let mut ordered_families = HashMap::new();
    let rows = entries.into_iter().zip(&ids).map(|(entry, &id)| {
        let parent = entry.nested_in.map(|position| ids[position]).or(entry.id_parent);
        ordered_families.extend(entry.order_index.map(|order_index| (parent, order_index)));
        Row { id, parent, order_index: ordered_families.get(&parent).copied().unwrap_or(0), rule: entry.rule }
    });
    let mut actions = tree::from_rows(rows.collect())?;
    if !ordered_families.contains_key(&None) {
        tree::renumber(&mut actions);
    }
    tree::for_each_mut(&mut actions, &mut |action| {
        if !ordered_families.contains_key(&Some(action.id)) {
            tree::renumber(&mut action.child);
        }
    });
    Ok(actions)
}

/// An action with no id takes its depth-first position, or a new number if another action has that id.
fn assign_ids(entries: &[Entry]) -> Vec<ActionId> {
    let given: HashSet<_> = entries.iter().filter_map(|entry| entry.id).collect();
    let mut spare = given.iter().copied().fold(entries.len() as ActionId, ActionId::max);
    let id_of = |(entry, position): (&Entry, ActionId)| match entry.id {
        Some(id) => id,
        None if given.contains(&position) => {
            spare += 1;
            spare
        }
        None => position,
    };
    entries.iter().zip(1..).map(id_of).collect()
}

fn collect(
    list: &Value,
    place: &str,
    nested_in: Option<usize>,
    entries: &mut Vec<Entry>,
) -> Result<(), Problem> {
    let items = list.as_array().ok_or_else(|| Problem::new(place, expected("a list of actions", list)))?;
    for (index, item) in items.iter().enumerate() {
        if entries.len() == limits::TREE_ACTIONS {
            return Err(tree::too_many());
        }
        let place = format!("{place}[{index}]");
        let keys = item.as_object().ok_or_else(|| Problem::new(&place, expected("an action", item)))?;
        let mut entry = Entry { nested_in, ..Entry::default() };
        for (key, value) in keys {
            read_key(&mut entry, key, value).map_err(|why| Problem::new(format!("{place}.{key}"), why))?;
        }
        entries.push(entry);
        if !is_blank(&item["child"]) {
            collect(&item["child"], &format!("{place}.child"), Some(entries.len() - 1), entries)?;
        }
    }
    Ok(())
}

fn read_key(entry: &mut Entry, key: &str, value: &Value) -> Result<(), String> {
    const PLACE_KEYS: [&str; 5] = ["id", "id_scraper", "id_parent", "order_index", "child"];
    let id = || Ok::<_, String>(integer(value)?.filter(|&id| id != 0));
    match key {
        "id" => entry.id = id()?,
        "id_parent" => entry.id_parent = id()?,
        "order_index" => entry.order_index = integer(value)?,
        "id_scraper" | "child" => {}
        _ => match Field::ALL.iter().find(|field| field.name() == key) {
            Some(&field) => entry.rule.set(field, value)?,
            None => {
                return Err(unknown_key(key, Field::ALL.iter().map(|field| field.name()).chain(PLACE_KEYS)));
            }
        },
    }
    Ok(())
}
