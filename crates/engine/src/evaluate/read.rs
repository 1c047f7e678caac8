//! The value of a `get`.

use std::borrow::Cow;

use serde_json::Value;
use trowel_model::Fact;

use super::{Evaluator, Fault, Outcome};
use crate::budget::{Budget, Overrun};
use crate::compile::{Compiled, Items, Operation, Reading};
use crate::select::Item;
use crate::value::{self, absolute, address_of, clean_text, read_table, trim};

impl<'a> Evaluator<'a> {
    pub(super) fn outcome(&mut self, action: &'a Compiled, reading: &Reading, scope: &[Item<'a>]) -> Outcome {
        let read = match self.matches(action, scope) {
            Ok(None) => return Outcome::Nothing,
            Ok(Some(matches)) => {
                self.read(action, reading, &matches).and_then(|value| self.refine(action, value))
            }
            Err(fault) => Err(fault),
        };
        let outcome = read.unwrap_or_else(|fault| {
            self.fail(action, fault);
            Outcome::Nothing
        });
        match outcome {
            Outcome::Unmatched(Value::Null) if action.is_required => {
                self.fail(action, Fault::NoMatch);
                Outcome::Nothing
            }
            Outcome::Nothing if action.is_required => Outcome::Nothing,
            Outcome::Nothing | Outcome::Unmatched(Value::Null) => {
                let is_list =
                    matches!(reading, Reading::List(_) | Reading::Table(_)) && !action.refinement.joins();
                Outcome::Unmatched(if is_list { Value::Array(Vec::new()) } else { Value::Null })
            }
            Outcome::Matched(ref value) | Outcome::Unmatched(ref value) => {
                self.note(|inspector| inspector.gave(action, value));
                outcome
            }
        }
    }

    /// Gives `Nothing` after an error, which it has reported.
    fn refine(&mut self, action: &Compiled, value: Value) -> Result<Outcome, Fault> {
        let refinement = &action.refinement;
        let mut steps = self.allowances[action.slot]?;
        self.note(|inspector| inspector.read(action, &value, steps));
        let value = refinement.keep_matching(value, &mut steps)?;
        let is_match = !value.is_null();
        let mut errors = Vec::new();
        let value = refinement.modify(value, self.search.bytes, &mut steps, &mut |error| errors.push(error));
        self.allowances[action.slot] = Ok(steps);
        let has_failed = !errors.is_empty();
        errors.into_iter().for_each(|error| self.fail(action, error.into()));
        // What children built, they have paid for.
        if action.children.is_empty() || !refinement.is_empty() {
            pay_for(&value, &mut self.search.bytes)?;
        }
        Ok(match value {
            Value::Null if has_failed => Outcome::Nothing,
            value if is_match && !value.is_null() => Outcome::Matched(value),
            value => Outcome::Unmatched(value),
        })
    }

    /// Null if there is nothing to read.
    fn read(
        &mut self,
        action: &'a Compiled,
        reading: &Reading,
        matches: &[Item<'a>],
    ) -> Result<Value, Fault> {
        let Some(&first) = matches.first() else { return Ok(Value::Null) };
        let attribute =
            |name| first.element().and_then(|(document, node)| document.attribute_as_typed(node, name));
        let text = match reading {
            Reading::Text => first.text().map(|text| trim(&text).to_owned()),
            Reading::CleanText => match first {
                Item::Node(document, node) => {
                    self.spend(action, document.descendants(node).len())?;
                    Some(clean_text(document, node))
                }
                other => other.text().map(|text| value::squish(&text)),
            },
            Reading::Html => first.html().map(Cow::into_owned),
            Reading::Attribute(name) => attribute(name).map(str::to_owned),
            Reading::Address(Some(name)) if first.element().is_some() => {
                attribute(name).map(|written| absolute(self.page, value::address_in_attribute(name, written)))
            }
            Reading::Address(_) => address_of(first).map(|address| absolute(self.page, &address)),
            Reading::Json => return Ok(self.search.as_json(first)?.cloned().unwrap_or_default()),
            Reading::Fact(fact) => return Ok(self.fact(*fact)),
            Reading::Object => return Ok(self.object(&action.children, &[first]).into()),
            Reading::List(items) => return self.list(action, *items, matches),
            Reading::Table(items) => return self.table(action, *items, first),
        };
        self.spend(action, text.as_ref().map_or(0, |text| text.len() / 32))?;
        Ok(text.into())
    }

    fn list(&mut self, action: &'a Compiled, items: Items, matches: &[Item<'a>]) -> Result<Value, Fault> {
        self.list_depth += 1;
        // Texts are paid for once they are refined, but must fit before that.
        let mut room = self.search.bytes;
        let is_outermost = self.list_depth == 1;
        let value = |(row, &item)| {
            self.note(|inspector| inspector.row = if is_outermost { Some(row) } else { inspector.row });
            let value = self.item(action, items, item)?;
            room.spend(value.as_str().map_or(0, str::len))?;
            Ok(value)
        };
        let list = matches.iter().enumerate().map(value).collect();
        self.note(|inspector| inspector.row = inspector.row.filter(|_| !is_outermost));
        self.list_depth -= 1;
        list
    }

    fn item(&mut self, action: &'a Compiled, items: Items, item: Item<'a>) -> Result<Value, Fault> {
        self.search.bytes.spend(VALUE_BYTES)?;
        Ok(match (items, action.children.first()) {
            (Items::Matches, _) => self.read(action, &Reading::Text, &[item])?,
            (Items::OnlyChildValues, Some(only @ Compiled { operation: Operation::Read(reading), .. })) => {
                match self.outcome(only, reading, &[item]) {
                    Outcome::Matched(value) | Outcome::Unmatched(value) => value,
                    Outcome::Nothing => Value::Null,
                }
            }
            _ => self.object(&action.children, &[item]).into(),
        })
    }

    fn table(&mut self, action: &'a Compiled, items: Items, item: Item<'a>) -> Result<Value, Fault> {
        let Item::Node(document, node) = item else { return Ok(Value::Null) };
        self.spend(action, document.descendants(node).len())?;
        match read_table(document, node, &mut self.search.bytes)? {
            Some(rows) if items != Items::Matches => {
                let rows: Vec<_> =
                    rows.into_iter().map(|row| Item::Json(self.search.keep_json(row))).collect();
                self.list(action, items, &rows)
            }
            rows => Ok(rows.into()),
        }
    }

    fn fact(&self, fact: Fact) -> Value {
        let facts = &self.page.facts;
        match fact {
            Fact::Url => facts.url.as_deref().into(),
            Fact::OriginalUrl => facts.original_url.as_deref().into(),
            Fact::Status => facts.status.into(),
            Fact::Encoding => self.page.encoding.name().into(),
            Fact::Etag => facts.header("etag").into(),
            Fact::LastModified => facts.header("last-modified").into(),
            Fact::FetchedAt => facts.fetched_at.as_deref().into(),
        }
    }
}

/// What a value counts for beside its text: about its key and punctuation in the output.
const VALUE_BYTES: usize = 24;

fn pay_for(value: &Value, bytes: &mut Budget) -> Result<(), Overrun> {
    bytes.spend(VALUE_BYTES + value.as_str().map_or(0, str::len))?;
    match value {
        Value::Array(items) => items.iter().try_for_each(|item| pay_for(item, bytes)),
        Value::Object(object) => object.values().try_for_each(|item| pay_for(item, bytes)),
        _ => Ok(()),
    }
}
