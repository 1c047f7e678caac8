//! The JSON Schema of the scraper file, made from the tables that the reader itself goes by.

use serde_json::{Map, Value, json};

use super::{FORMAT, run_settings};
use crate::{
    ActionKind, Choice, Condition, DataType, DateOrder, Field, Modifier, SelectorType, Status, limits,
};

fn names<T: Choice>() -> Vec<Value> {
    T::ALL.iter().map(|choice| choice.name().into()).collect()
}

pub(super) fn object(properties: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let properties: Map<_, _> = properties.into_iter().map(|(key, schema)| (key.into(), schema)).collect();
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

/// It describes files as Trowel writes them. The reader takes looser ones too.
pub fn schema() -> Value {
    let (text, whole) = (json!({"type": "string"}), json!({"type": ["integer", "null"]}));
    let actions = json!({"type": "array", "items": {"$ref": "#/$defs/action"}});
    let places = ["id", "id_scraper", "id_parent", "order_index"].map(|key| (key, whole.clone()));
    let action = object(
        Field::ALL
            .iter()
            .map(|&each| (each.name(), field(each)))
            .chain(places)
            .chain([("child", actions.clone())]),
    );
    let name = json!({"type": "string", "maxLength": limits::NAME_CHARS});
    let sample = object([
        ("name", text.clone()),
        ("facts", json!({"type": "object"})),
        ("body_base64", text.clone()),
        ("expected", json!({})),
    ]);
    let settings = [
        ("$schema", text.clone()),
        ("format", json!({"const": FORMAT})),
        ("name", name.clone()),
        ("ident", name),
        ("status", json!({"enum": names::<Status>()})),
        ("url_expression", text),
        ("actions", actions),
        ("samples", json!({"type": "array", "items": sample})),
    ];
    let mut schema = object(settings.into_iter().chain(run_settings::schemas()));
    schema["required"] = json!(["actions"]);
    schema["$defs"] = json!({"action": action, "modifier": {"oneOf": Modifier::catalogue().map(modifier)}});
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
    schema["title"] = "A Trowel scraper".into();
    schema
}

fn field(field: Field) -> Value {
    let or_null = |names: Vec<Value>| json!({"enum": ([names, vec![Value::Null]].concat())});
    let mut schema = match field {
        Field::Action => json!({"enum": names::<ActionKind>()}),
        Field::SelectorType => json!({"enum": names::<SelectorType>()}),
        Field::DataType => or_null(names::<DataType>()),
        Field::ConditionType => or_null(names::<Condition>()),
        Field::IsRequired => json!({"type": "boolean"}),
        Field::ConditionValue | Field::Repeat => json!({"type": ["integer", "null"]}),
        Field::Modifiers => json!({"type": ["array", "null"], "items": {"$ref": "#/$defs/modifier"}}),
        Field::Input => json!({"type": ["string", "object", "null"]}),
        _ => json!({"type": ["string", "null"], "maxLength": limits::FIELD_CHARS}),
    };
    schema["title"] = field.label().into();
    schema
}

fn modifier(modifier: Modifier) -> Value {
    let option = |&key: &&'static str| match key {
        "length" => (key, json!({"type": "integer", "minimum": 0})),
        "decimal" => (key, json!({"enum": [".", ","]})),
        "order" => (key, json!({"enum": names::<DateOrder>()})),
        "value" => (key, json!({})),
        _ => (key, json!({"type": "string"})),
    };
    let mut schema = object(
        [("op", json!({"const": modifier.op()}))].into_iter().chain(modifier.options().iter().map(option)),
    );
    schema["required"] = json!(["op"]);
    schema
}
