//! Applies `data_regexp` and the modifiers. Null stands for no match throughout.

use serde_json::Value;
use trowel_model::{Field, Modifier, Problem, Rule, Step, Trace};

use super::text::{squish, summary, trim};
use super::{ValueError, date, duration, number};
use crate::budget::Budget;
use crate::regexp::Regexp;

#[derive(Default)]
pub struct Refinement {
    regexp: Option<Regexp>,
    /// A `replace` has its pattern beside it.
    modifiers: Vec<(Modifier, Option<Regexp>)>,
}

impl Refinement {
    pub fn compile(rule: &Rule) -> Result<Self, Problem> {
        let regexp = (!rule.data_regexp.is_empty()).then(|| Regexp::parse(&rule.data_regexp));
        let regexp = regexp.transpose().map_err(|error| Problem::new(Field::DataRegexp, error))?;
        let compile = |(modifier, number): (&Modifier, usize)| match check(modifier) {
            Ok(pattern) => Ok((modifier.clone(), pattern)),
            Err(why) => {
                Err(Problem::new(Field::Modifiers, format!("modifier {number} ({}): {why}", modifier.op())))
            }
        };
        Ok(Self { regexp, modifiers: rule.modifiers.iter().zip(1..).map(compile).collect::<Result<_, _>>()? })
    }

    pub fn is_empty(&self) -> bool {
        self.regexp.is_none() && self.modifiers.is_empty()
    }

    pub fn joins(&self) -> bool {
        self.modifiers.iter().any(|(modifier, _)| matches!(modifier, Modifier::Join { .. }))
    }

    /// Of a list, the items that do not match are left out, unless a default is waiting for them.
    pub fn keep_matching(&self, value: Value, steps: &mut Budget) -> Result<Value, ValueError> {
        let Some(regexp) = &self.regexp else { return Ok(value) };
        Ok(match value {
            Value::Array(items) if !items.iter().any(Value::is_object) => {
                let mut kept = items
                    .into_iter()
                    .map(|item| self.keep_matching(item, steps))
                    .collect::<Result<Vec<_>, _>>()?;
                let has_default =
                    self.modifiers.iter().any(|(modifier, _)| matches!(modifier, Modifier::Default { .. }));
                kept.retain(|item| has_default || !item.is_null());
                if kept.is_empty() { Value::Null } else { kept.into() }
            }
            value => match as_text(&value) {
                Some(text) => regexp.values(&text, steps).next().transpose()?.flatten().into(),
                None => value,
            },
        })
    }

    /// An item that a modifier cannot read becomes null, and the others are kept.
    pub fn modify(
        &self,
        mut value: Value,
        room: Budget,
        steps: &mut Budget,
        failed: &mut dyn FnMut(ValueError),
    ) -> Value {
        for (modifier, pattern) in &self.modifiers {
            value = apply(modifier, pattern.as_ref(), value, room, steps, failed);
        }
        value
    }

    /// The value after each step, and whether a step failed.
    pub fn trace(&self, value: &Value, steps: &mut Budget) -> (Trace, bool) {
        let mut trace = Trace { read: summary(value), ..Trace::default() };
        let mut value = self.keep_matching(value.clone(), steps).unwrap_or_default();
        trace.after_regexp = self.regexp.as_ref().map(|_| summary(&value));
        for (modifier, pattern) in &self.modifiers {
            let mut failure = None;
            value = apply(modifier, pattern.as_ref(), value, Budget::bytes(), steps, &mut |error| {
                _ = failure.get_or_insert(error)
            });
            let Some(error) = failure else {
                trace.steps.push(Step::Gave(summary(&value)));
                continue;
            };
            let message = error.to_string();
            let readings =
                if let ValueError::Ambiguous { readings, .. } = error { readings } else { Vec::new() };
            let readings =
                readings.into_iter().filter_map(|(value, modifier)| Some((value, modifier?))).collect();
            trace.steps.push(Step::Failed { message, readings });
            return (trace, true);
        }
        (trace, false)
    }
}

fn check(modifier: &Modifier) -> Result<Option<Regexp>, String> {
    match modifier {
        Modifier::Replace { pattern, .. } if pattern.is_empty() => Err("the pattern is empty".into()),
        Modifier::Replace { pattern, .. } => {
            Regexp::parse(pattern).map(Some).map_err(|error| error.to_string())
        }
        Modifier::Split { separator } if separator.is_empty() => Err("the separator is empty".into()),
        Modifier::Number { decimal: Some(other) } if !['.', ','].contains(other) => {
            Err("the decimal sign is “.” or “,”".into())
        }
        Modifier::Date { format: Some(format), .. } => date::check_format(format).map(|()| None),
        _ => Ok(None),
    }
}

fn as_text(value: &Value) -> Option<std::borrow::Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string().into()),
        _ => None,
    }
}

fn apply(
    modifier: &Modifier,
    pattern: Option<&Regexp>,
    value: Value,
    mut room: Budget,
    steps: &mut Budget,
    failed: &mut dyn FnMut(ValueError),
) -> Value {
    let result = match (modifier, value) {
        (Modifier::Join { separator }, Value::Array(items)) => {
            let texts: Vec<_> = items
                .iter()
                .flat_map(|item| item.as_array().map_or(std::slice::from_ref(item), Vec::as_slice))
                .filter(|item| !item.is_null())
                .map(|item| as_text(item).unwrap_or_else(|| item.to_string().into()))
                .collect();
            room.spend(texts.len() * separator.len())
                .map(|()| texts.join(separator).into())
                .map_err(Into::into)
        }
        (_, Value::Array(items)) => {
            let mut changed = Vec::new();
            for item in items {
                let item = apply(modifier, pattern, item, room, steps, failed);
                if let Err(overrun) = room.spend(item.as_str().map_or(0, str::len)) {
                    failed(overrun.into());
                    return Value::Null;
                }
                changed.push(item);
            }
            Ok(changed.into())
        }
        (Modifier::Default { value: default }, value) if value.is_null() || value == "" => {
            Ok(default.clone())
        }
        (Modifier::Default { .. } | Modifier::Join { .. }, value)
        | (Modifier::Number { .. }, value @ Value::Number(_)) => Ok(value),
        (_, value) => match as_text(&value) {
            Some(text) => apply_to_text(modifier, pattern, &text, room, steps),
            None => Ok(value),
        },
    };
    result.unwrap_or_else(|error| {
        failed(error);
        Value::Null
    })
}

fn apply_to_text(
    modifier: &Modifier,
    pattern: Option<&Regexp>,
    text: &str,
    mut room: Budget,
    steps: &mut Budget,
) -> Result<Value, ValueError> {
    Ok(match modifier {
        Modifier::Squish => squish(text).into(),
        Modifier::Lower => text.to_lowercase().into(),
        Modifier::Upper => text.to_uppercase().into(),
        Modifier::Unescape => htmlize::unescape(text).into(),
        Modifier::Replace { with, .. } => {
            pattern.map(|pattern| pattern.replace_all(text, with, room, steps)).transpose()?.into()
        }
        Modifier::Truncate { length } => text.chars().take(*length).collect::<String>().into(),
        Modifier::Split { separator } => {
            room.spend(text.matches(separator).count() * size_of::<Value>())?;
            text.split(separator).map(trim).filter(|part| !part.is_empty()).collect()
        }
        Modifier::Number { .. } | Modifier::Date { .. } | Modifier::Duration if trim(text).is_empty() => {
            Value::Null
        }
        Modifier::Number { decimal } => number::read_number(text, *decimal)?,
        Modifier::Date { order, format } => date::read_date(text, *order, format.as_deref())?.into(),
        Modifier::Duration => duration::read_duration(text)?,
        Modifier::Default { .. } | Modifier::Join { .. } => text.into(),
    })
}
