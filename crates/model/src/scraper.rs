use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::choice::choices;
use crate::file::value::{optional_choice, text};
use crate::{Action, Choice, Problem, limits};

pub type ScraperId = i64;

choices! {
    #[derive(Default)]
    Status {
        #[default]
        Active = "active", "Active";
        Disabled = "disabled", "Disabled";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scraper {
    pub name: String,
    pub ident: String,
    pub status: Status,
    pub url_expression: String,
    /// `start_urls`, `fetch` and the other settings of a run, as the file gave them.
    pub run_settings: Map<String, Value>,
    pub actions: Vec<Action>,
}

impl Scraper {
    /// The settings that [`Scraper::text`] and [`Scraper::set`] know.
    pub const FIELDS: [&str; 4] = ["name", "ident", "status", "url_expression"];

    pub fn text(&self, field: &str) -> &str {
        match field {
            "name" => &self.name,
            "ident" => &self.ident,
            "status" => self.status.name(),
            "url_expression" => &self.url_expression,
            _ => "",
        }
    }

    pub fn set(&mut self, field: &str, value: &Value) -> Result<(), String> {
        match field {
            "name" => self.name = text(value)?.trim().into(),
            "ident" => self.ident = text(value)?.trim().into(),
            "status" => self.status = optional_choice(value)?.unwrap_or_default(),
            "url_expression" => self.url_expression = text(value)?,
            _ => return Err("a scraper has no such setting".into()),
        }
        Ok(())
    }

    /// What keeps this name and ident from being stored.
    pub fn naming_problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for field in ["name", "ident"] {
            match self.text(field).chars().count() {
                0 => problems.push(Problem::new(field, "this cannot be empty")),
                1..=limits::NAME_CHARS => {}
                _ => problems
                    .push(Problem::new(field, format!("use at most {} characters", limits::NAME_CHARS))),
            }
        }
        if let Some(other) = self.ident.chars().find(|&c| !c.is_alphanumeric() && !"_-.".contains(c)) {
            let message = format!("use only letters, digits, “-”, “_” and “.”; found {other:?}");
            problems.push(Problem::new("ident", message));
        }
        problems
    }

    /// Whether publishing one in place of the other would change anything. `status` is not versioned.
    pub fn same_version(&self, other: &Self) -> bool {
        let Self { name, ident, status: _, url_expression, run_settings, actions } = self;
        (name, ident, url_expression, run_settings, actions)
            == (&other.name, &other.ident, &other.url_expression, &other.run_settings, &other.actions)
    }
}

/// An ident made from a name: `Books (UK)` gives `books-uk`.
pub fn slug(name: &str) -> String {
    let lower = name.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-")
}
