//! Reads and writes a rule's fields by name, so that files, forms, grid cells and database rows
//! all pass one set of conversions.

use serde_json::{Value, json};

use crate::choice::choices;
use crate::file::value::{flag, integer, is_blank, modifiers, optional_choice, text};
use crate::{Action, ActionKind, Choice, DataType, Problem, Rule};

choices! {
    Field {
        Action = "action", "Action";
        SelectorType = "selector_type", "Selector type";
        Selector = "selector", "Selector";
        DataKey = "data_key", "Key";
        DataType = "data_type", "Type";
        DataAttribute = "data_attribute", "Attribute";
        DataRegexp = "data_regexp", "Regexp";
        Modifiers = "modifiers", "Modifiers";
        IsRequired = "is_required", "Required";
        ConditionType = "condition_type", "Condition";
        ConditionValue = "condition_value", "Number of matches";
        Input = "input", "Input";
        Repeat = "repeat", "At most";
        ContainerName = "container_name", "Label";
        Note = "note", "Note";
    }
}

impl Rule {
    /// The field as a file holds it: null where it has no value.
    pub fn get(&self, field: Field) -> Value {
        let or_null = |text: &str| if text.is_empty() { Value::Null } else { text.into() };
        match field {
            Field::Action => json!(self.action),
            Field::SelectorType => json!(self.selector_type),
            Field::Selector => or_null(&self.selector),
            Field::DataKey => or_null(&self.data_key),
            Field::DataType => json!(self.data_type),
            Field::DataAttribute => or_null(&self.data_attribute),
            Field::DataRegexp => or_null(&self.data_regexp),
            Field::Modifiers if self.modifiers.is_empty() => Value::Null,
            Field::Modifiers => json!(self.modifiers),
            Field::IsRequired => self.is_required.into(),
            Field::ConditionType => json!(self.condition_type),
            Field::ConditionValue => json!(self.condition_value),
            Field::Input => self.request().unwrap_or_else(|| or_null(&self.input)),
            Field::Repeat => json!(self.repeat),
            Field::ContainerName => or_null(&self.container_name),
            Field::Note => or_null(&self.note),
        }
    }

    /// The field as a form holds it. [`Rule::set_text`] reads it back.
    pub fn text(&self, field: Field) -> String {
        match self.get(field) {
            Value::Null => String::new(),
            Value::String(text) => text,
            Value::Bool(flag) => u8::from(flag).to_string(),
            other => other.to_string(),
        }
    }

    /// A rule that arrives whole has not passed the checks on each field yet.
    pub(crate) fn check(&mut self) -> Result<(), Problem> {
        Field::ALL
            .iter()
            .try_for_each(|&field| self.set(field, &self.get(field)).map_err(|why| Problem::new(field, why)))
    }

    pub fn set_text(&mut self, field: Field, text: &str) -> Result<(), String> {
        self.set(field, &text.into())
    }

    pub fn set(&mut self, field: Field, value: &Value) -> Result<(), String> {
        match field {
            Field::Action => self.action = optional_choice(value)?.unwrap_or_default(),
            Field::SelectorType => self.selector_type = optional_choice(value)?.unwrap_or_default(),
            Field::Selector => self.selector = text(value)?,
            Field::DataKey => self.data_key = text(value)?,
            Field::DataType => self.data_type = optional_choice(value)?,
            Field::DataAttribute => self.data_attribute = text(value)?,
            Field::DataRegexp => self.data_regexp = text(value)?,
            Field::Modifiers if is_blank(value) => self.modifiers.clear(),
            Field::Modifiers => self.modifiers = modifiers(value)?,
            Field::IsRequired => self.is_required = flag(value)?,
            Field::ConditionType => self.condition_type = optional_choice(value)?,
            Field::ConditionValue => self.condition_value = integer(value)?,
            Field::Input if value.is_object() => self.input = text(&value.to_string().into())?,
            Field::Input => self.input = text(value)?,
            Field::Repeat => self.repeat = integer(value)?,
            Field::ContainerName => self.container_name = text(value)?,
            Field::Note => self.note = text(value)?,
        }
        Ok(())
    }

    /// `input` as the object that it came from, if writing that again gives the same text.
    fn request(&self) -> Option<Value> {
        let request = serde_json::from_str::<Value>(&self.input).ok().filter(Value::is_object)?;
        let written = request.to_string();
        (matches!(self.action, ActionKind::Follow | ActionKind::Paginate) && written == self.input)
            .then_some(request)
    }
}

impl Field {
    /// Whether the field has any effect on this action. Forms hide the others and keep their values.
    pub fn applies_to(self, action: &Action) -> bool {
        use ActionKind::{Click, Exist, Follow, Get, Paginate, ScrollBottom, Type};
        let rule = &action.rule;
        let builds_address = matches!(rule.action, Follow | Paginate) && !rule.input.is_empty();
        let reads_value = (rule.action == Get && !action.is_container()) || builds_address;
        match self {
            Self::Action | Self::SelectorType | Self::Selector | Self::ConditionType | Self::Note => true,
            Self::DataKey => rule.action == Exist || (rule.action == Get && !action.is_container()),
            Self::DataType => rule.action == Get || builds_address,
            Self::DataAttribute => {
                reads_value
                    && matches!(
                        rule.data_type,
                        Some(DataType::Attr | DataType::Url | DataType::File | DataType::Page)
                    )
            }
            Self::DataRegexp | Self::Modifiers => {
                reads_value && !matches!(rule.data_type, Some(DataType::Object | DataType::Table))
            }
            Self::IsRequired => rule.action != Exist,
            Self::ConditionValue => rule.condition_type.is_some(),
            Self::Input => matches!(rule.action, Type | Follow | Paginate),
            Self::Repeat => matches!(rule.action, Click | ScrollBottom | Paginate),
            Self::ContainerName => !Self::DataKey.applies_to(action),
        }
    }
}
