use serde::{Deserialize, Serialize};

use crate::{Action, ActionId, Problem, Scraper, ScraperId};

/// A scraper as it is being edited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub id: ScraperId,
    /// Rises by one with each edit.
    pub revision: i64,
    pub publication: Publication,
    pub scraper: Scraper,
}

/// How a draft stands to what is published.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Publication {
    /// The number of the newest published version.
    pub version: Option<i64>,
    pub has_changes: bool,
}

/// The outcome of an edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub draft: Draft,
    /// The action that the edit added, if it added one.
    pub added: Option<ActionId>,
    /// The tree just before the edit, if that is not the one that its author saw.
    pub before: Option<Vec<Action>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    pub id: ScraperId,
    pub ident: String,
    /// What kept it from being published. It is stored as a draft all the same.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScraperLabel {
    pub id: ScraperId,
    pub name: String,
}
