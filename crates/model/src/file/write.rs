use serde_json::{Map, Value};

use super::FORMAT;
use crate::{Action, Choice, Field, Rule, Scraper};

/// The scraper as a file, without the keys that have their default value.
pub fn write(scraper: &Scraper) -> String {
    write_with_samples(scraper, None)
}

pub fn write_with_samples(scraper: &Scraper, samples: Option<Value>) -> String {
    let mut file = Map::from_iter([("format".into(), FORMAT.into())]);
    for field in Scraper::FIELDS.into_iter().filter(|field| !scraper.text(field).is_empty()) {
        file.insert(field.into(), scraper.text(field).into());
    }
    file.extend(scraper.run_settings.clone());
    file.insert("actions".into(), write_actions(&scraper.actions));
    file.extend(samples.map(|samples| ("samples".into(), samples)));
    format!("{:#}\n", Value::Object(file))
}

pub fn write_actions(siblings: &[Action]) -> Value {
    let order_is_plain = siblings.iter().zip(1..).all(|(action, position)| action.order_index == position);
    let defaults = Rule::default();
    let keys_of = |action: &Action| {
        let mut keys = Map::from_iter([("id".into(), action.id.into())]);
        if !order_is_plain {
            keys.insert("order_index".into(), action.order_index.into());
        }
        for &field in Field::ALL {
            let value = action.rule.get(field);
            if value != defaults.get(field) {
                keys.insert(field.name().into(), value);
            }
        }
        if !action.child.is_empty() {
            keys.insert("child".into(), write_actions(&action.child));
        }
        Value::Object(keys)
    };
    siblings.iter().map(keys_of).collect()
}
